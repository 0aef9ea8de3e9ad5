from pathlib import Path

import pytest

from firstpress.contests.points import Points
from firstpress.errors import Refusal
from firstpress.settings import Settings
from firstpress.stored.settings import FILE_NAME, SettingsFile

CHOSEN = Settings(style="referee", cards=20, points=Points(well_last=-5), names={"cat": ("mirri",)})


def test_settings_come_back_as_they_were_saved(tmp_path):
    SettingsFile(tmp_path).save(CHOSEN)
    assert SettingsFile(tmp_path).loaded == CHOSEN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_1_opens_whole(tmp_path, encoding):
    text = Path(__file__).with_name("settings-1.json").read_text("utf-8")
    (tmp_path / FILE_NAME).write_text(text, encoding)
    assert SettingsFile(tmp_path).loaded == CHOSEN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 2}', "has format 2"),
        ('{"pace": "warp"}', "'warp' - at `\\$.pace`"),
        ('{"points": {"tower": 3}}', "unknown field `tower`"),
        ('{"potato_rounds": 4}', ">= 5"),
        ("{", "truncated"),
        ("[]", "Expected `object`"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_left_alone(tmp_path, text, cause):
    (tmp_path / FILE_NAME).write_text(text)
    with pytest.raises(Refusal, match=cause):
        SettingsFile(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == text


@pytest.mark.parametrize(
    ("data", "unattended"), [(bytes(300), False), (b"", False), (b'{"pace": "warp"}', True)]
)
def test_what_a_power_cut_leaves_or_nobody_can_mend_is_set_aside(tmp_path, data, unattended):
    (tmp_path / FILE_NAME).write_bytes(data)
    settings = SettingsFile(tmp_path, unattended=unattended)
    assert settings.loaded == Settings()
    assert str(tmp_path / "settings.damaged-1") in settings.trouble
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]
