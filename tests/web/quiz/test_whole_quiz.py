"""A night of five rounds with every kind of question, from the upload to the export."""

import wave

import pytest
from PIL import Image
from playwright.sync_api import expect

from firstpress.stored.quizzes import QuizShelf
from firstpress.web.site import STATIC_FILES
from tests.command import serving
from tests.web.quiz.quizmaster import first_games_sheets, says, scores_are, shots, write
from tests.web.screen import Screen, join_in_browser

PATIENT = {
    "quiz": {"press_seconds": 300, "word_seconds": 0, "write_seconds": 300, "several": "all"}
}
NIGHT = """Round;Kind;Question;Answer;Also right;Choices;Points;Picture;Clip;Note
Flags;;Whose flag is this?;Ukraine;;;2;ukraine.png;;Sky over wheat.
Choices;;Which is a mammal?;trout;;shark | whale | trout;1;;;
;;Which are prime?;17;23;15 | 17 | 21 | 23;1;;;
Writing;written;Brazil's largest city?;São Paulo;Sampa;;2;;;
Clips;;Which note is this?;concert A;;;1;;concert-a.wav;
;;Which colour is this?;crimson;;;1;;crimson.webm;
Numbers;number;How many steps has the tower?;1665;;;2;;;
;tie-break;In which year did it open?;1889;;;1;;;
"""
FILM = """async () => {
    const canvas = document.createElement("canvas"), pen = canvas.getContext("2d");
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
    const done = new Promise((resolve) => (recorder.ondataavailable = resolve));
    recorder.start();
    for (let frame = 0; frame < 30; frame++) {
        pen.fillStyle = "crimson";
        pen.fillRect(0, 0, 10 * frame, 150);
        await new Promise((resolve) => setTimeout(resolve, 40));
    }
    recorder.stop();
    return [...new Uint8Array(await (await done).data.arrayBuffer())];
}"""


def made_files(folder, page):
    folder.mkdir()
    (folder / "Friday.csv").write_text(NIGHT, "utf-8")
    flag = Image.new("RGB", (1500, 1000), "#ffd700")
    flag.paste("#0057b7", (0, 0, 1500, 500))
    flag.save(folder / "ukraine.png")
    with wave.open(str(folder / "concert-a.wav"), "wb") as sound:
        sound.setparams((1, 1, 8800, 0, "NONE", ""))
        sound.writeframes(bytes([120] * 10 + [136] * 10) * 440 * 300)
    (folder / "crimson.webm").write_bytes(bytes(page.evaluate(FILM)))
    return sorted(folder.iterdir())


def prepare(desk, url, folder):
    """Upload the night, mend one answer on its page, and go on with what its export reads as."""
    page, library = desk.page, QuizShelf(folder)
    page.goto(f"{url}questions")
    page.set_input_files("[type=file]", made_files(folder / "sent", page))
    desk.click("Preview")
    desk.click("Use these questions")
    page.get_by_role("link", name="Friday 8 questions, 5 rounds").click()
    page.get_by_role("link", name="Which is a mammal?").click()
    page.get_by_label("Answer", exact=True).fill("whale")
    desk.click("Save")
    expect(page.locator("#q2 strong")).to_have_text("whale")
    with page.expect_download() as exported:
        page.get_by_role("link", name="Export the workbook").click()
    exported.value.save_as(workbook := folder / "sent" / exported.value.suggested_filename)
    edited = library.opened()
    page.get_by_role("link", name="All quizzes").click()
    page.set_input_files("[type=file]", workbook)
    desk.click("Preview")
    desk.click("Use these questions")
    says(desk, "Friday (2)")
    again = library.opened()
    assert (again.name, again.questions) == ("Friday (2)", edited.questions)


@pytest.mark.slow
def test_a_night_of_five_rounds(browser, screen, master, tmp_path):
    def join(name):
        phone = Screen(join_in_browser(browser, *invitation, name))
        phone.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
        phone.page.reload()
        says(phone, "The quiz starts soon")
        return phone

    def buzz(phone):
        says(phone, "Press!")
        phone.page.get_by_role("button", name="Middle").tap()
        says(phone, "Say it!")

    def tap(phone, *names):
        for name in names:
            phone.page.get_by_role("button", name=name).tap()

    def send(phone, text):
        phone.page.get_by_label("Your answer").fill(text)
        tap(phone, "Send")

    def is_kept(*secrets):
        sent = "".join(heard).lower() + screen.page.content().lower()
        assert [each for each in secrets if each.lower() in sent] == []

    def next_round(title):
        master.click("Show the standings")
        says(screen, f"Next round: {title}")
        screen.shot("quiz-break")
        master.click("Next round")

    heard = []
    with serving(tmp_path, "--phones", "127.0.0.1", settings=PATIENT) as url:
        prepare(screen, url, tmp_path)
        screen.open(url)
        screen.click("Quiz")
        master.open(f"{url}referee")
        invitation = screen.invitation()
        ada, bo = join("Ada"), join("Bo")
        screen.click("Join by mouse")
        says(screen, "3 players")
        master.click("Start the quiz")

        says(screen, "Flags 1/1")
        assert (
            screen.page.get_by_alt_text("picture").bounding_box()["height"]
            > 0.85 * (screen.page.locator("main").bounding_box()["height"])
        )
        expect(ada.page.get_by_alt_text("picture")).to_have_js_property("naturalWidth", 640)
        master.click("Arm the buzzers")
        buzz(ada)
        is_kept("Ukraine", "wheat")
        master.click("Right")
        says(screen, "Sky over wheat.")
        shots("flag", screen, master)

        next_round("Choices")
        master.click("Show the choices")
        tap(ada, "trout")
        tap(bo, "whale")
        says(screen, "2 of 3 have chosen")
        for button in ("Call time", "Show the answer", "Next question", "Show the choices"):
            master.click(button)
        tap(ada, "17", "21", "Hand in")
        tap(bo, "17", "23")
        expect(bo.page.locator(".ticked")).to_have_count(2)
        says(screen, "1 of 3 have chosen")
        master.click("Call time")
        master.click("Show the answer")
        scores_are(screen, 2, 3, 0)

        next_round("Writing")
        master.click("Let them answer")
        bo.page.get_by_label("Your answer").fill("sao")
        send(ada, "Sao Paulo")
        says(screen, "1 of 3 have answered")
        bo.page.keyboard.type("paulo\n")
        write(master, "Frog", "Rio")
        says(screen, "3 of 3 have answered")
        master.click("Call time")
        says(screen, "The answers are in")
        is_kept("São", "S\\u00e3o", "Sampa")
        master.click("Show the answer")
        says(master, "× 2")
        shots("marking", screen, master)
        master.click("Accept Sao Paulo")
        master.click("Give the points")
        scores_are(screen, 4, 5, 0)

        next_round("Clips")
        sound = screen.page.locator("audio")
        expect(sound).to_have_js_property("paused", True)
        master.click("Play the clip")
        screen.page.wait_for_function("() => document.querySelector('audio').currentTime > 0.5")
        buzz(bo)
        expect(sound).to_have_js_property("paused", True)
        stopped_at = sound.evaluate("it => it.currentTime")
        master.click("Pause")
        master.click("Go on")
        expect(sound).to_have_js_property("currentTime", stopped_at)
        master.click("Wrong")
        expect(sound).to_have_js_property("paused", False)
        assert sound.evaluate("it => it.currentTime") >= stopped_at
        buzz(ada)
        is_kept("concert")
        clip = sound.get_attribute("src")
        assert clip not in "".join(heard)
        for path in (clip, "/questions/sample-quiz.xlsx"):
            assert screen.page.request.get(url + path[1:]).status == 200
            assert ada.page.request.get(f"http://{invitation[0]}{path}").status == 404
        assert {path.suffix for path in STATIC_FILES.values()} == {".js", ".svg"}
        for button in ("Right", "Next question", "Play the clip"):
            master.click(button)
        expect(screen.page.locator("video")).to_have_js_property("ended", True)
        shots("video", screen, master)
        buzz(bo)
        is_kept("crimson")
        master.click("Right")
        master.click("Undo")
        master.click("Wrong")
        buzz(ada)
        master.click("Right")
        says(ada, "Right! +1")
        master.click("Bo: less")

        next_round("Numbers")
        master.click("Let them answer")
        send(ada, "1,200")
        send(bo, "2.000")
        says(bo, "doesn't count yet")
        bo.shot("quiz-phone-number")
        says(screen, "1 of 3 have answered")
        tap(bo, "2000")
        says(screen, "2 of 3 have answered")
        master.click("Call time")
        is_kept(">1665<")
        master.click("Show the answer")
        says(screen, "Closest: Bo")
        says(ada, "1665")
        assert ">1665<" in "".join(heard)
        shots("closest", screen, master)
        master.click("Show the results")
        says(screen, "Ada and Bo share the win!")

        master.click("Settle the tie")
        master.click("Let them answer")
        send(ada, "1890")
        bo.page.get_by_label("Your answer").fill("1900")
        master.click("Pause")
        says(bo, "Paused")
        master.click("Go on")
        expect(bo.page.get_by_role("textbox")).to_have_value("1900")
        says(screen, "1 of 2 have answered")
        master.click("Call time")
        says(screen, "2 of 2 have answered")
        for button in ("Show the answer", "Show the results"):
            master.click(button)
        says(screen, "Ada won!")
        shots("night", screen, master)
        expect(screen.page.locator(".rounds").first.locator("span")).to_have_text([*"20221"])
        assert first_games_sheets(screen, url)["Rounds"] == [
            ("Player", "Flags", "Choices", "Writing", "Clips", "Numbers", "Total"),
            ("Ada", 2, 0, 2, 2, 1, 7),
            ("Bo", 0, 3, 2, -1, 2, 6),
            ("Frog", 0, 0, 0, 0, 0, 0),
        ]
        for phone in (ada, bo):
            phone.page.close()
            assert phone.errors == []
