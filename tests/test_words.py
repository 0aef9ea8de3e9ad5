"""Every text for people is in every catalogue."""

import ast
import html
import re

import pytest
from jinja2 import nodes

from firstpress import words
from firstpress.system import catalogues
from firstpress.web.page.markup import templates
from tests import words as source

CODES = [path.stem for path in sorted(catalogues.FOLDER.glob("*.po"))]
WORDS = re.compile(r"[^\W\d_]{3,}")
NAMES = re.compile(r"First|Press|OpenMoji|CSV|xlsx|PDF|ppm")
MARKUP = re.compile(r"<[^>]*>|%\(\w+\)\w")
CATALOGUES = [source.read(code) for code in CODES]
TRANSLATING = {"_", "N_", "gettext", "ngettext", "pgettext"}


def holes(text):
    return set(re.findall(r"%(?:\(\w+\)[-0-9.]*[sdf]|.|$)", text.replace("%%", "")))


@pytest.fixture(scope="module")
def texts():
    return [each for each in source.template() if each.id]


@pytest.mark.parametrize("code", CODES)
def test_no_text_is_missing_or_left_over_and_each_keeps_its_values(texts, code):
    catalogue, faults = source.read(code), []
    for text in texts:
        found = catalogue.get(text.id, text.context)
        forms = [] if not found else found.string if found.pluralizable else [found.string]
        wanted = holes(text.id[-1] if text.pluralizable else text.id) - {"%(num)s", "%(num)d"}
        if not forms or not all(forms) or found.fuzzy:
            faults.append(f"missing: {text.id}")
        elif any(holes(form) - {"%(num)s", "%(num)d"} != wanted for form in forms):
            faults.append(f"other values: {text.id}")
    assert faults == [], "run `make words`, and translate"
    assert len(catalogue) == len(texts), "run `make words`"


def test_no_catalogue_has_words_that_were_meant_for_another(texts):
    for text in texts:
        own = [str(catalogue.get(text.id, text.context).string) for catalogue in CATALOGUES]
        worded = [it for it in own if it != str(text.id) and WORDS.search(MARKUP.sub("", it))]
        assert len(worded) == len(set(worded)), text.id


@pytest.mark.parametrize("name", templates.list_templates(["html"]))
def test_a_template_has_no_words_outside_the_catalogue(name):
    tree = templates.parse(templates.loader.get_source(templates, name)[0])
    markup = "\0".join(each.data for each in tree.find_all(nodes.TemplateData))
    shown = re.findall(r'\b(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
    shown.append(html.unescape(re.sub(r"<code>.*?</code>|<[^<>]*>", " ", markup, flags=re.S)))
    for call in list(tree.find_all(nodes.Call)):
        if getattr(call.node, "name", None) in TRANSLATING:
            call.args = [each for each in call.args if not isinstance(each, nodes.Const)]
    sentences = (each.value for each in tree.find_all(nodes.Const) if isinstance(each.value, str))
    shown += (text for text in sentences if re.search(r"\b[A-Z][a-z]{2,}\b", text))
    assert WORDS.findall(NAMES.sub("", " ".join(shown))) == []


def test_no_refusal_menu_item_or_notice_is_written_outside_the_catalogue():
    faults = []
    for path in source.SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "id", getattr(call.func, "attr", None))
                first = ("Refusal", "Announce", "announce", "trouble", "complain")
                args = (
                    call.args[:1]
                    if name in first
                    else call.args[1:2]
                    if name in ("Item", "Field")
                    else []
                )
                if name == "Refusal":  # which translates a plain text itself
                    args = [arg for arg in args if not isinstance(arg, ast.Constant)]
                parts = [part for arg in args for part in getattr(arg, "values", [arg])]
                if any(WORDS.search(str(p.value)) for p in parts if isinstance(p, ast.Constant)):
                    faults.append(f"{path.relative_to(source.SOURCE)}:{call.lineno}")
    assert faults == []


@pytest.mark.parametrize(
    ("chosen", "system", "spoken"),
    [("", "fi_FI.UTF-8", "fi"), ("fr", "fi", "fr"), ("xx", "sv:fr", "fr"), ("", "C", "en")],
)
def test_the_tables_choice_comes_before_the_systems(monkeypatch, chosen, system, spoken):
    monkeypatch.setenv("LANGUAGE", system)
    catalogues.speak(chosen)
    assert words.language() == spoken
    assert words.listed("abc") == {"fi": "a, b ja c", "fr": "a, b et c", "en": "a, b and c"}[spoken]


def test_a_refusal_becomes_a_sentence_but_a_files_name_keeps_its_case():
    said = [words.sentence(text) for text in ("choose a file", "list.csv: row 3 is empty", "Why?")]
    assert said == ["Choose a file.", "list.csv: row 3 is empty.", "Why?"]
