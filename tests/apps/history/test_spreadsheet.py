import csv
import io

from games.apps.history.spreadsheet import csv_response


def test_text_stays_text_and_numbers_stay_numbers():
    row = ['=HYPERLINK("x")', "+1", "-ada", "@ben", "\t=1", " =1", 'a "b",\r\n=c', "x;=1", "Zoë", -3, None]
    response = csv_response('a"\u00e9.csv', ["=head"], [row])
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
