import csv
import io

from django.utils import translation

from games.apps.history.spreadsheet import csv_response


def test_text_stays_text_and_numbers_stay_numbers(rf):
    row = ['=HYPERLINK("x")', "+1", "-ada", "@ben", "\t=1", " =1", 'a "b",\r\n=c', "x;=1", "Zoë", -3, None]
    response = csv_response(rf.get("/"), 'a"\u00e9.csv', ["=head"], [row])
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"), newline=""))) == [
        ["'=head"],
        [
            '\'=HYPERLINK("x")',
            "'+1",
            "'-ada",
            "'@ben",
            "'\t=1",
            "' =1",
            'a "b",\r\n=c',
            "x;=1",
            "Zoë",
            "-3",
            "",
        ],
    ]
    assert '"x;=1"' in response.text
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''a%22%C3%A9.csv"


def test_for_excel_no_text_becomes_a_formula_a_number_a_date_or_another_cell(rf):
    row = ["=1+1", "007", "1.5", "Mai 85", "jan85", "a\t=1", 'a "b";\n=c', "Maike85", -3, 10.0, -0.5, None]
    with translation.override("de"):
        response = csv_response(rf.get("/?for=excel"), "a.csv", ["head"], [row])
    _, cells = csv.reader(io.StringIO(response.text, newline=""), csv.excel_tab)
    assert cells[:5] == ["'=1+1", "'007", "'1.5", "'Mai 85", "'jan85"]
    assert cells[5:] == ["a\t=1", 'a "b";\n=c', "Maike85", "-3", "10", "-0,5", ""]
