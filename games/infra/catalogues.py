"""Bring the gettext catalogues up to date with the source, with no system gettext.

`python -m games.infra.catalogues` does so for the site and each of its games, and `--add de` also starts a
language. Given a folder, it does so for the game in that folder alone.
"""

import argparse
from collections.abc import Collection, Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, extract, mofile, pofile
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parents[2]
TITLES = ROOT / "games" / "titles"
SITE_SOURCES = ("accounts", "config", "games/apps", "games/core", "games/infra", "templates")
DOMAIN = "django"

KEYWORDS: dict[str, Any] = {
    **extract.DEFAULT_KEYWORDS,
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}


def extract_django_template(
    file: IO[bytes], keywords: Mapping[str, Any], comment_tags: Collection[str], options: Any
) -> Iterator[Any]:
    """Django turns a template into gettext calls between filler, which is Python but for its indentation."""
    calls = "\n".join(line.lstrip() for line in templatize(file.read().decode()).split("\n"))
    return extract.extract_python(BytesIO(calls.encode()), keywords, comment_tags, options)


EXTRACTORS: dict[str, Any] = {
    ".py": "python",
    ".jinja": "jinja2.ext:babel_extract",
    ".html": extract_django_template,
    ".txt": extract_django_template,
}
JINJA_OPTIONS = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}


def messages_in(root: Path, folders: Sequence[str] = (".",)) -> Catalog:
    """Every marked sentence in these folders, with the files that use it."""
    catalog = Catalog(project="Slow Orbit", header_comment="# Written by `make messages`.", fuzzy=False)
    paths = (path for folder in folders for path in sorted((root / folder).rglob("*")))
    for path in (path for path in paths if path.suffix in EXTRACTORS):
        found = extract.extract_from_file(
            EXTRACTORS[path.suffix], path, KEYWORDS, ["Translators:"], JINJA_OPTIONS
        )
        for line, message, comments, context in found:
            where = [(path.relative_to(root).as_posix(), line)]
            catalog.add(message, locations=where, auto_comments=comments, context=context)
    return catalog


def update(locale: Path, template: Catalog, new_languages: Sequence[Locale] = ()) -> None:
    """Merge the marked sentences into each language in this folder, and compile it."""
    for language in new_languages:
        if not (path := locale / str(language) / "LC_MESSAGES" / f"{DOMAIN}.po").exists():
            _write(path, Catalog(language, project=template.project, header_comment="", fuzzy=False))
    for path in locale.glob(f"*/LC_MESSAGES/{DOMAIN}.po"):
        with path.open("rb") as file:
            catalog = pofile.read_po(file, abort_invalid=True)
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        _write(path, catalog)
        with path.with_suffix(".mo").open("wb") as compiled:
            mofile.write_mo(compiled, catalog)


def _write(path: Path, catalog: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        # Line numbers would change the catalogues with every edit.
        pofile.write_po(file, catalog, width=110, include_lineno=False, ignore_obsolete=True)


def _language(code: str) -> Locale:
    try:
        return Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"{code!r} is not a language code, such as de or pt_BR") from None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", type=Path, help="the folder of a game that is its own package")
    parser.add_argument("--add", action="append", default=[], type=_language, metavar="LANGUAGE")
    arguments = parser.parse_args()
    if arguments.game is None:
        update(ROOT / "games" / "locale", messages_in(ROOT, SITE_SOURCES), arguments.add)
    elif not (arguments.game / "templates").is_dir():
        parser.error(f"{arguments.game} is not a game's folder: it has no templates/")
    for game in (
        [arguments.game] if arguments.game else [found.parent for found in TITLES.glob("*/templates")]
    ):
        update(game / "locale", messages_in(game), arguments.add)


if __name__ == "__main__":
    main()
