"""How well and how quickly the table hears a call, on voices and words that it was not tuned on."""

import time
from collections import Counter
from functools import lru_cache
from pathlib import Path
from statistics import median

import numpy as np
from huggingface_hub import hf_hub_download

from firstpress.cards.symbols import PICTURES
from firstpress.hearing.judge import Judge, clearest
from firstpress.hearing.messages import Reply, Request, Sound
from firstpress.hearing.names import names_of
from firstpress.hearing.process import WORKER
from firstpress.hearing.speech import RATE
from firstpress.hearing.whisper import Decoding, Whisper
from firstpress.settings import CALL_LANGUAGES, Settings, Spoken
from firstpress.system.children import Child
from firstpress.table.hearing import Listen
from firstpress.units import SECOND
from tests import voices
from tests.voices import Clip

CANDIDATES = 15
_BABBLE_DB = -15
_LEAD_S = 2.0  # of the room alone, before the word

# The thresholds were chosen on these speakers and words, so none of them is measured.
TUNING_SPEAKERS = ("george", "jackson", "lucas")
TUNING_DIGITS = ("zero", "one", "two", "three", "four")
TUNING_WORDS = {
    "en": "apple banana window pencil monkey rabbit horse cow book cheese table lemon tiger bus"
    " moon key star boat shoe door egg frog pear mouse bear spoon clock ball bird whale",
    "fr": "maison banane fenêtre crayon singe lapin vélo table citron tigre bus clé étoile bateau"
    " porte œuf grenouille poire souris ours cuillère montre oiseau baleine pain lit main nez loup"
    " éléphant",
    "fi": "omena banaani ikkuna kynä apina jänis hevonen lehmä kirja juusto pöytä sitruuna tiikeri"
    " bussi tähti kenkä ovi muna sammakko hiiri karhu lusikka kello pallo lintu valas talo koira"
    " susi norsu",
}
TUNING_VOICES = {
    "en": ("flite:awb", "flite:rms", "flite:kal16"),
    "fr": ("espeak-ng:m3", "espeak-ng:f2"),
    "fi": ("festival:hy_fi_mv_diphone", "espeak-ng:m3"),
}


def deck_names(language):
    """Return the built-in symbols' names, each with its other names."""
    every = (names_of(symbol, Settings(), Spoken(language)) for symbol in PICTURES)
    return {names[0]: names for names in every}


def _digits(*, tuning):
    return [
        clip
        for clip in voices.recordings()
        if clip.voice.startswith("file:digits")
        and (clip.word in TUNING_DIGITS) == (clip.voice.split("_")[1] in TUNING_SPEAKERS) == tuning
    ]


def _synthetic(language, voice):
    return [Clip(language, voice, name) for name in deck_names(language)]


def held_out():
    people = {
        language: [c for c in voices.recordings() if c.voice.startswith(f"file:{language}/")]
        for language in ("en", "fr")
    }
    groups = {
        "english_people": people["en"] + _digits(tuning=False),
        "french_people": [clip for clip in people["fr"] if clip.word],
        "finnish_synthetic": _synthetic("fi", "festival:suo_fi_lj_diphone"),
    }
    return {
        name: [c for c in clips if c.word not in TUNING_WORDS[c.language].split()]
        for name, clips in groups.items()
    }


def tuning():
    groups = {
        language: [
            Clip(language, each[(at + turn) % len(each)], word)
            for at, word in enumerate(TUNING_WORDS[language].split())
            for turn in range(2)
        ]
        for language, each in TUNING_VOICES.items()
    }
    return groups | {"en": groups["en"] + _digits(tuning=True)}


def _in_a_room(sound, others, rng):
    talk = voices.babble(len(sound), others, rng) * voices.LEVEL * 10 ** (_BABBLE_DB / 20)
    return voices.echo(sound, rng) + talk


def _with_a_rival(sound, others, rng):
    """The rival is as loud, and begins up to 0.2 s later."""
    rival = voices.joined(_LEAD_S + rng.uniform(0, 0.2), others[0].sound, 9)
    return sound + rival[: len(sound)]


CONDITIONS = {
    "clean": lambda sound, others, rng: sound,
    "echo_and_babble": _in_a_room,
    "raised_pitch": lambda sound, others, rng: voices.raised(sound),
    "clipped": lambda sound, others, rng: np.clip(sound * 4 / np.abs(sound).max(), -1, 1),
    "two_voices": _with_a_rival,
}


class _Thrifty(Whisper):
    """Each sound is judged among two sets of names, but need be encoded only once."""

    def __init__(self, files):
        super().__init__(files)
        encode = super().encode
        once = lru_cache(8)(lambda raw, s: encode(np.frombuffer(raw, np.float32), s))
        self.encode = lambda sound, seconds: once(sound.astype(np.float32).tobytes(), seconds)


def _candidates(clip, group, rng):
    """Return others of the group's words and of the deck's, of which none is a name of this one."""
    deck = deck_names(clip.language)
    pool = deck | {each.word: deck.get(each.word, (each.word,)) for each in group}
    own = pool[clip.word]
    others = sorted(word for word, names in pool.items() if not {*names} & {*own})
    drawn = rng.choice(others, CANDIDATES, replace=False).tolist()
    return own, {word: pool[word] for word in drawn}


def _called(judge, *call):
    """Return the reply, and the symbols that would have won, had they been the caller's match."""

    def noting(clip, names, language, matches):
        scores = judge.scores(clip, names, language)
        named.add(clearest(scores, names))
        return clearest(scores, matches)

    named = set()
    return voices.called(noting, *call)[0], named - {None}


def _shares(group, condition, judge, talk):
    counts, rng = Counter(), np.random.default_rng(1)
    for clip in group:
        own, absent = _candidates(clip, group, rng)
        present = {clip.word: own} | dict(list(absent.items())[1:])
        others = [each for each in talk if each.word not in {*present, *absent}]
        if condition == "two_voices":  # The rival says a word that is on the cards.
            rival = rng.choice([at for at, it in enumerate(group) if it.word != clip.word])
            others = [group[rival]]
            present = dict(list(present.items())[:-1]) | {others[0].word: (others[0].word,)}
        sound = CONDITIONS[condition](voices.joined(_LEAD_S, clip.sound, 2), others, rng)
        sound, press_s = voices.hiss(sound, rng), _LEAD_S + rng.uniform(-0.6, 0.3)
        reply, named = _called(judge, sound, press_s, present, clip.language)
        counts["accepted"] += reply.symbol == clip.word
        counts["missed"] += reply.answer == "silence" or reply.symbol not in ("", clip.word)
        counts["another"] += bool(named - {clip.word})
        if condition != "two_voices":
            counts["stray"] += bool(_called(judge, sound, press_s, absent, clip.language)[1])
    share = {
        key: 100 * counts[key] / len(group) for key in ("accepted", "missed", "another", "stray")
    }
    # Any of the other candidates is as likely as the next to be the caller's match.
    strays = {
        "word_on_no_card_wins_%": share["stray"] / CANDIDATES,
        "word_on_no_card_taken_for_any_%": share["stray"],
    }
    return {
        "calls": len(group),
        "accepted_%": share["accepted"],
        "ruled_a_miss_%": share["missed"],
        "another_symbol_wins_%": share["another"] / (CANDIDATES - 1),
        **(strays if condition != "two_voices" else {}),
    }


def accuracy(groups, conditions, files):
    judge, results = Judge(_Thrifty(files)), {"kind": "measured"}
    for name, group in groups.items():
        talk = group if "people" in name else _synthetic("en", "flite:slt")
        for condition in conditions if group else ():
            results[f"{name}, {condition}"] = _shares(group, condition, judge, talk)
        if not group:
            results[name] = f"skipped: there are no recordings in {voices.RECORDINGS}"
    return results


def _transcribe(model, sound, language):
    """The usual way: 30 s of sound, and then the likeliest token, one at a time."""
    reading, text = Decoding(model, model.encode(sound, 30), language), ()
    following = reading.first
    while (token := int(following.argmax())) != model.end and len(text) < 12:
        [following] = reading.after([text := (*text, token)])


def speed(count):
    """Replay calls as they would arrive, with the processor time that each step really takes."""
    model, rng = Whisper(voices.model()), np.random.default_rng(1)
    judge, results = Judge(model), {"kind": "measured"}
    for name, group in held_out().items():
        rulings, judging, usual, last = [], [], [], []

        def timed(*arguments, last=last):
            began = time.process_time()
            symbol = judge.judge(*arguments)
            last.append(time.process_time() - began)
            return symbol

        for clip in group[:: max(len(group) // count, 1)][:count]:
            own, others = _candidates(clip, group, rng)
            names = {clip.word: own} | dict(list(others.items())[1:])
            judge.prepare(names, clip.language)
            sound = voices.hiss(voices.joined(_LEAD_S, clip.sound, 2), rng)
            reply, at_s = voices.called(timed, sound, _LEAD_S, names, clip.language)
            if reply.symbol:
                rulings.append(at_s - _LEAD_S - len(clip.sound) / RATE)
                judging.append(last[-1])
                began = time.process_time()
                _transcribe(model, clip.sound, clip.language)
                usual.append(time.process_time() - began)
        if rulings:
            results[name] = {
                "calls": len(rulings),
                "word_to_ruling_ms": (1000 * median(rulings), 1000 * max(rulings)),
                "judging_ms": (1000 * median(judging), 1000 * max(judging)),
                "usual_transcription_ms": 1000 * median(usual),
                "ruling_to_usual": median(rulings) / median(usual),
                "judging_to_usual": median(judging) / median(usual),
            }
    return results | _memory()


def _memory():
    """Of the listener's own process, after a call among the whole deck in each language."""
    sound, (match, *others) = voices.joined(_LEAD_S, voices.said("fish"), 2), PICTURES
    listen = Listen(round(_LEAD_S * SECOND), 0, (match,), (*others,))
    child = Child(WORKER)
    try:
        child.send("")
        assert child.receive().result().model == "ready"
        for language in CALL_LANGUAGES:
            request = Request(1, listen, Spoken(language), {})
            for message in (Sound(b"", 0), *voices.pieces(sound), request):
                child.send(message)
            assert isinstance(child.receive().result(), Reply)
        status = Path(f"/proc/{child.process.pid}/status").read_text()
    finally:
        child.stop().result()
    kb = {key: int(status.partition(key)[2].split()[0]) for key in ("VmRSS:", "VmHWM:")}
    return {"listener_mb": kb["VmRSS:"] * 1.024e-3, "listener_peak_mb": kb["VmHWM:"] * 1.024e-3}


def measure(quick):
    groups = {name: clips[:: 20 if quick else 1] for name, clips in held_out().items()}
    return {"hearing": accuracy(groups, CONDITIONS, voices.model())}


def models(quick):
    """Three sizes of Whisper on the tuning voices, with the thresholds of the one in use."""
    groups, results = {"en": tuning()["en"][:: 10 if quick else 1]}, {}
    for size in ("tiny", "base", "small"):
        weights = Path(hf_hub_download(f"openai/whisper-{size}", "model.safetensors"))
        files, began = voices.model()._replace(weights=weights), time.process_time()
        shares = accuracy(groups, ("clean", "echo_and_babble"), files)
        results[f"hearing_{size}"] = shares | {"cpu_s": time.process_time() - began}
    return results
