"""The shell that all games share: its keys, widgets, canvas and sound, tried on a stand-in game."""

import math
import time

import numpy as np
import pygame
import pytest
from support.playing import FRAME, playing

from carom.games.shell import Button, Canvas, Game, Menu, Particles, Slider, Tone, theme
from carom.games.shell.sound import Speaker

WHITE = (255, 255, 255)
BEEP = Tone(440, 2)


class Probe(Game):
    """It notes what the shell tells it."""

    title = "Probe"

    def __init__(self, seed, demo, level=None):
        super().__init__(seed, demo)
        self.level = level and level.read_text()
        self.events, self.picked, self.time = [], [], 0
        self.sliders.append(Slider("Speed", (900, 100), 200, 0, 10, 5))
        self.buttons.append(Button("Go", (900, 200, 100, 40), lambda: self.picked.append("Go")))

    def open_menu(self):
        self.menu = Menu("Title", ["Line"], [(x, lambda x=x: self.picked.append(x)) for x in "ABC"])

    def heard(self, *kinds):
        return [event for event in self.events if event.type in kinds]

    def handle(self, event):
        self.events.append(event)

    def update(self, dt):
        self.time += dt
        self.sounds.append((BEEP, 1))

    def draw(self, canvas):
        canvas.box((-500, 300, 3000, 100), WHITE)


@pytest.fixture
def player():
    with playing(Probe) as player:
        yield player


def test_the_game_keeps_real_time(player, monkeypatch):
    # It ends by a count of frames, since on a busy machine the first alone can outlast a short time limit.
    events = iter([[]] * 6)
    monkeypatch.setattr(pygame.event, "get", lambda: next(events, [pygame.event.Event(pygame.QUIT)]))
    started = time.perf_counter()
    player.window.run(player.session)
    assert 0 < player.game.time <= time.perf_counter() - started


def test_p_pauses_and_resumes(player):
    player.press(pygame.K_p, pygame.K_x)
    assert (player.game.time, player.game.heard(pygame.KEYDOWN)) == (0, [])
    player.key_down(pygame.K_p)
    assert player.game.time == FRAME


def test_m_mutes_even_after_a_restart(player):
    assert player.session.update(0) == [(BEEP, 1)]
    player.press(pygame.K_m, pygame.K_r)
    assert player.session.update(0) == []


def test_escape_leaves_the_game_and_quit_closes_the_window(player):
    player.press(pygame.K_ESCAPE)
    assert (player.session.ended, player.window.closed) == (True, False)
    player.post(pygame.QUIT)
    assert player.window.closed


def test_while_typing_the_shared_letters_are_text(player):
    game = player.game
    game.typing = True
    player.type("prm")
    assert [event.unicode for event in game.heard(pygame.KEYDOWN)] == list("prm")
    assert (player.game, player.session.paused, player.session.muted) == (game, False, False)


def test_losing_focus_lets_go_of_keys_and_sliders(player):
    player.key_down(pygame.K_a)
    player.mouse_down((900, 100))
    assert player.game.held == {pygame.K_a}
    player.post(pygame.WINDOWFOCUSLOST)
    player.move((1100, 100))
    assert (player.game.held, player.game.sliders[0].value) == (set(), 0)
    assert [event.key for event in player.game.heard(pygame.KEYUP)] == [pygame.K_a]


def test_widgets_keep_their_clicks_from_the_game(player):
    player.choose("Go")
    player.drag((950, 100), (1050, 300))
    assert (player.game.picked, player.game.sliders[0].value) == (["Go"], 7.5)
    assert player.game.heard(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) == []
    player.click((200, 500))
    places = [event.pos for event in player.game.heard(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
    assert places == [(200, 500)] * 2 == [player.game.mouse] * 2


@pytest.mark.parametrize(
    ("act", "picked"),
    [
        (lambda player: player.choose("B"), ["B"]),
        (lambda player: player.press(pygame.K_2), ["B"]),
        (lambda player: player.press(pygame.K_UP, pygame.K_RETURN), ["C"]),
        (lambda player: player.press(pygame.K_4, pygame.K_x), []),
        (lambda player: player.click((995, 205)), []),
    ],
)
def test_a_menu_takes_the_input_until_a_choice_is_picked(player, act, picked):
    player.game.open_menu()
    act(player)
    assert (player.game.picked, player.game.menu is None) == (picked, bool(picked))
    assert player.game.heard(pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) == []


def test_a_choice_may_open_another_menu(player):
    player.game.menu = Menu("First", [], [("Next", player.game.open_menu)])
    player.choose("Next")
    assert player.game.menu.title == "Title"


def test_a_dropped_file_arrives_even_behind_a_menu(player):
    player.game.open_menu()
    player.drop("level.png")
    assert [event.file for event in player.game.heard(pygame.DROPFILE)] == ["level.png"]


@pytest.mark.parametrize("text", ["Hello", "nul\0 \udcff \U0001f34c", "long" * 5000], ids=len)
def test_any_hint_shows_and_then_goes(player, text):
    spot = (640, theme.FOOTER - 19)
    player.game.say(text)
    player.wait(0.1)
    assert player.color_at(spot) == theme.TEXT
    player.wait(8, frame=4)
    assert (player.game.hint, player.color_at(spot)) == ("", theme.BACKGROUND)


def test_options_outlast_a_restart_and_one_that_fails_keeps_the_game(tmp_path):
    level = tmp_path / "level"
    level.write_text("hills")
    with playing(Probe, level=level) as player:
        first = player.game
        player.press(pygame.K_r)
        second = player.game
        level.unlink()
        player.press(pygame.K_r)
    assert first is not second is player.game
    assert (second.level, second.hint[:14]) == ("hills", "Cannot restart")


@pytest.mark.parametrize("count", [2, 10, 18])
def test_the_footer_fits_every_control(player, monkeypatch, count):
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, *details, **__: written.append(details))
    player.game.controls = tuple(("Key", f"action {number}") for number in range(count))
    player.wait(0.1)
    canvas = Canvas(pygame.display.get_surface())
    actions = [(y, x, words, size) for words, (x, y), size, *_ in written if words.startswith("action")]
    assert len(actions) == count
    assert all(x + canvas.text_width(words, size) < theme.STAGE[0] for _, x, words, size in actions)
    assert count > 10 or {size for *_, size in actions} == {theme.SMALL}


@pytest.mark.parametrize("size", [(320, 180), (300, 900), (1920, 600)])
def test_the_stage_fits_any_window_and_nothing_strays_off_it(size):
    with playing(Probe, size=size) as player:
        middle = Canvas(pygame.display.get_surface()).to_stage((size[0] / 2, size[1] / 2))
        assert middle == pytest.approx((640, 360))
        assert player.color_at((10, 350)) == player.color_at((1270, 350)) == WHITE
        assert size[0] < 1920 or player.color_at((-10, 350)) == theme.BACKGROUND


def test_a_tone_reaches_the_mixer_at_its_strength(player):
    Speaker().play([(BEEP, 0.5)])
    assert pygame.mixer.Channel(0).get_volume() == 0.5


def test_a_sliding_tone_ends_at_the_pitch_asked_for():
    wave = np.frombuffer(Tone(400, 2, slide=2).samples(), np.int16)
    tenth = 4410
    pitches = [10 * np.abs(np.fft.rfft(part)).argmax() for part in (wave[:tenth], wave[-tenth:])]
    assert pitches == pytest.approx([400, 800], rel=0.03)


def test_with_no_audio_device_it_plays_silently(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    with playing(Probe) as player:
        player.wait(0.2)
        assert not pygame.mixer.get_init()
        assert player.game.time == 0.2


def ink(paint, layered=False):
    """How many pixels' worth of white it puts on black."""
    canvas = Canvas(pygame.Surface(theme.STAGE))
    if layered:
        canvas.layer(None, (50, 50, 700, 600), paint)
    else:
        paint(canvas)
    return pygame.surfarray.pixels_red(canvas.surface).sum() / 255


@pytest.mark.parametrize("layered", [False, True])
@pytest.mark.parametrize(
    ("paint", "area"),
    [
        (lambda c: c.line([(100, 100), (400, 500)], WHITE, 3, 0.5), 500 * 3 + math.pi * 1.5**2),
        (lambda c: c.line([(100, 100), (400, 500), (100, 100)], WHITE, 20, 0.5), 500 * 20 + math.pi * 100),
        (lambda c: c.line([(100, 100), (118, 124)], WHITE, 8, 0.5), 30 * 8 + math.pi * 16),
        (lambda c: c.polygon([(100, 100), (300, 100), (150, 200)], WHITE, 0.5), 200 * 100 / 2),
        (lambda c: c.box((100, 100, 200, 100), WHITE, 30, 0.5), 200 * 100 - (4 - math.pi) * 900),
    ],
)
def test_a_half_opaque_shape_covers_half_its_area(paint, area, layered):
    assert ink(paint, layered) == pytest.approx(area / 2, rel=0.03)


def test_shapes_may_reach_far_off_the_stage():
    assert ink(lambda c: c.line([(-1e12, 100), (1e12, 100)], WHITE, 4)) == pytest.approx(1280 * 4)
    assert ink(lambda c: c.line([(-900, -900), (-500, -100)], WHITE, 4)) == 0
    assert ink(lambda c: c.polygon([(-900, -900), (-500, -100), (-5, -5)], WHITE)) == 0


def test_a_layer_is_painted_again_only_for_a_new_key_size_or_game(player, monkeypatch):
    painted = []
    keys = ["day"]
    monkeypatch.setattr(Probe, "draw", lambda _, canvas: canvas.layer(keys[-1], (0, 0, 9, 9), painted.append))
    changes = [
        lambda: None,
        lambda: keys.append("night"),
        lambda: pygame.display.set_mode((320, 200)),
        player.session.restart,
    ]
    for count, change in enumerate(changes, 1):
        change()
        player.wait(0.3)
        assert len(painted) == count


def test_sparks_fade_alike_at_any_frame_rate_and_then_go():
    whole, sliced = Particles(), Particles()
    for sparks, frames in ((whole, 1), (sliced, 32)):
        sparks.burst((400, 300), WHITE, 20, seconds=1)
        for _ in range(frames):
            sparks.update(0.25 / frames)
    assert ink(whole.draw) == ink(sliced.draw) > 0
    whole.update(0.75)
    assert (len(whole), ink(whole.draw)) == (0, 0)
