"""Finds the product's text. `make words` runs this, to bring the catalogues up to date."""

import sys

from babel.messages import Catalog, extract, pofile

from firstpress.cards.symbols import OTHER_NAMES, PICTURES
from firstpress.system.catalogues import FOLDER

SOURCE = FOLDER.parent
_KEYWORDS = extract.DEFAULT_KEYWORDS | {"Refusal": None}
_METHODS = [("**.py", "python"), ("web/**.html", "jinja2.ext:babel_extract")]


def template():
    """Return a catalogue of all the text in the source."""
    found = Catalog()
    options = {"web/**.html": {"silent": "false", "newstyle_gettext": "true"}}
    for path, _, text, notes, context in extract.extract_from_dir(
        SOURCE,
        _METHODS,
        options,
        _KEYWORDS,
        comment_tags=("Translators:",),
        strip_comment_tags=True,
    ):
        found.add(text, locations=[(path, None)], auto_comments=notes, context=context)
    for name in PICTURES:
        found.add(name, context="symbol")
        found.add(", ".join(OTHER_NAMES.get(name, ())) or "-", context=f"other names of {name}")
    return found


def read(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, locale=code)


def write(catalogue):
    with (FOLDER / f"{catalogue.locale}.po").open("wb") as file:
        pofile.write_po(
            file, catalogue, width=100, no_location=True, ignore_obsolete=True, sort_output=True
        )


def main(new_codes):
    texts = template()
    for code in new_codes:
        if not (FOLDER / f"{code}.po").exists():
            new = Catalog(code, project="firstpress", header_comment="", fuzzy=False)
            new.version, new.msgid_bugs_address = "1", "-"
            new.language_team = new.locale.get_display_name().capitalize()
            write(new)
    for path in FOLDER.glob("*.po"):
        catalogue = read(path.stem)
        catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)


if __name__ == "__main__":
    main(sys.argv[1:])
