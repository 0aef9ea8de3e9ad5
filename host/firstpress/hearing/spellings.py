"""The ways in which a name may be said, as the model would write them down."""

import re
import unicodedata

_NOTE = re.compile(r"\(.*?\)|\[.*?\]")
_ARTICLES = {
    "en": ("a ", "an ", "the "),
    "fr": ("un ", "une ", "le ", "la ", "l'", "les ", "des ", "du "),
    "fi": (),
}
_NUMBERS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen twenty",
    "fr": "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze"
    " quinze seize dix-sept dix-huit dix-neuf vingt",
    "fi": "nolla yksi kaksi kolme neljä viisi kuusi seitsemän kahdeksan yhdeksän kymmenen"
    " yksitoista kaksitoista kolmetoista neljätoista viisitoista kuusitoista seitsemäntoista"
    " kahdeksantoista yhdeksäntoista kaksikymmentä",
}
_PLURALS = {  # The first ending that fits is replaced.
    "en": (
        *(("man", "men"), ("child", "children"), ("mouse", "mice"), ("oo(t|th|se)", r"ee\1")),
        *(("(?<=[ai])fe?|(?<=l)f", "ves"), ("(?<![aeou])y", "ies"), ("(s|x|ch|sh)", r"\1es")),
        ("", "s"),
    ),
    "fr": (("(?<=[sxz])", ""), ("al", "aux"), ("(au|eu)", r"\1x"), ("", "s")),
    "fi": (
        *(("nen", "set"), ("([uy])s", r"\1kset"), ("([aä])s", r"\1\1t"), ("in", "imet")),
        *((r"([kpt])\1([aiouyäö])", r"\1\2t"), ("nk([aiouyäö])", r"ng\1t"), ("hti", "hdet")),
        *(("(?<=[aeiouyäöh])t([aouyäö])", r"d\1t"), ("e", "eet"), ("(?<=[aiouyäö])", "t")),
    ),
}


def plain(name: str) -> str:
    """Leave out what nobody says: notes in brackets, pictures and most punctuation."""
    name = _NOTE.sub(" ", unicodedata.normalize("NFC", name).replace("’", "'"))
    return " ".join(re.findall(r"[^\W_]+(?:[-'.,][^\W_]+)*", name))


def plainest(name: str, language: str) -> set[str]:
    """Return the name alone. "colour/color" is two names, and a number may be in figures."""
    said = filter(None, map(plain, re.split(r"(?<!\d)/|;|, ", _NOTE.sub(" ", name))))
    found = {_without_article(each, language) for each in said}
    found |= {each.lower() for each in found} | {each.replace("œ", "oe") for each in found}
    for number, word in enumerate(_NUMBERS[language].split()):
        if found & {word, str(number)}:
            found |= {word, str(number)}
    return found | {*map(_capital, found)}


def spellings(name: str, language: str) -> set[str]:
    """Return the name with and without articles, as one and as many."""
    bare = plainest(name, language)
    found = {
        article + noun
        for noun in bare | {_plural(each, language) for each in bare}
        for article in ("", *_ARTICLES[language])
        if article != "l'" or unicodedata.normalize("NFD", noun)[0].lower() in "aeiouyhœ"
    }
    return found | {*map(_capital, found)}


def _without_article(name: str, language: str) -> str:
    article = next((each for each in _ARTICLES[language] if name.lower().startswith(each)), "")
    return name[len(article) :]


def _plural(noun: str, language: str) -> str:
    for ending, plural in _PLURALS[language] if noun[-1].isalpha() else ():
        changed, fits = re.subn(f"(?:{ending})$", plural, noun, count=1)
        if fits:
            return changed
    return noun


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
