"""The web page and a notebook's picture, in a real headless Chromium."""

import io
import math
import os
import re
import shutil

import numpy as np
import pygame
import pytest
from PIL import Image

import carom
from carom import (
    Arc,
    Ball,
    Block,
    Bounds,
    Chain,
    Curve,
    Peg,
    Polygon,
    Radial,
    Rod,
    Rope,
    Spring,
    Terrain,
    Thing,
    Wall,
    World,
    Zone,
)
from carom._view.colors import NIGHT
from carom._view.looks import primitives_of
from carom._view.primitives import Stroke
from carom.billiards import Table, rack
from carom.curves import Region
from carom.draw import Camera, draw_world
from carom.recording._framing import fitted_view, present_box

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")

SIZE = 400, 300
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
# The page's clock is put in the test's hands: it moves only when `pass_time` says so.
OWN_CLOCK = """
window.now = 0;
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) => request(() => callback(window.now));
"""


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    flags = ["--headless=new", "--window-size=700,700", "--disable-gpu", "--disable-dev-shm-usage"]
    # Only local files are opened, and no name can be looked up. Chromium's sandbox does not run as root.
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", *["--no-sandbox"] * (os.geteuid() == 0)]
    for flag in flags:
        options.add_argument(flag)
    # Chromium does not start with the libraries that `make sanitize` loads first.
    service = webdriver.ChromeService(DRIVER, env=os.environ | {"LD_PRELOAD": ""})
    with webdriver.Chrome(options, service) as driver:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": OWN_CLOCK})
        yield driver


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        browser.get(path.as_uri())
        self.wait_until(lambda: self.find("#clock").text)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def wait_until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.browser, 30, 0.02).until(lambda _: condition())

    def wait_for(self, time):
        self.wait_until(lambda: self.find("#clock").text.split()[0] == f"{time:.2f}")

    def pass_time(self, seconds):
        script = "now += arguments[0]; requestAnimationFrame(() => requestAnimationFrame(arguments[1]))"
        self.browser.execute_async_script(script, 1000 * seconds)

    def seek(self, time):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.browser.execute_script(script, self.find("#scrubber"), time)
        self.wait_for(time)

    def look(self):
        """What is on the stage, with a pixel for each unit of the world."""
        shot = Image.open(io.BytesIO(self.find("#stage").screenshot_as_png))
        return np.asarray(shot.convert("RGB").resize(SIZE, Image.Resampling.BOX), int)


@pytest.fixture
def show(browser, tmp_path):
    def show(things, seconds, *, name="run.html", camera=None, **settings):
        world = World(**settings)
        for thing in things:
            world.add(thing)
        carom.record(world, tmp_path / name, seconds, size=SIZE, camera=camera or Camera())
        return Page(browser, tmp_path / name)

    yield show
    assert browser.get_log("browser") == []


def place_of(color, picture):
    """The middle of the box round that colour, or None."""
    points = np.argwhere(picture @ (2 * np.array(color) // 255 - 1) > 120)[:, ::-1] + 0.5
    return tuple((points.min(axis=0) + points.max(axis=0)) / 2) if len(points) else None


def test_play_pause_speed_and_the_keys(show):
    page = show([Ball((20, 20), 10)], 3)
    page.pass_time(0.2)
    page.wait_for(0.2)
    page.find("#play").click()
    page.pass_time(0.2)
    assert page.find("#play").accessible_name == "Play"
    page.find("#speed option[value='4']").click()
    page.find("#play").click()
    page.pass_time(0.2)
    page.wait_for(0.2 + 4 * 0.2)
    page.find("#scrubber").send_keys("\ue014")  # The right arrow.
    page.wait_for(1 + 1 / 60)
    page.find("#scrubber").click()
    page.wait_until(lambda: float(page.find("#clock").text.split()[0]) == pytest.approx(1.5, abs=0.05))
    page.find("#scrubber").send_keys("\ue010")  # End.
    page.wait_for(3)
    page.find("#scrubber").send_keys(" ")
    page.wait_for(0)
    assert page.find("#play").accessible_name == "Pause"


def test_the_scrubber_shows_a_throw_where_physics_puts_it(show):
    ball, y_up = Ball((20, 20), 6, velocity=(80, 200), color=RED), Camera(1, (0, 300), flip_y=True)
    page = show([ball], 4.005, gravity=(0, -100), camera=y_up)
    page.find("#trails").click()
    for time in (3.51, 0.99, 4.005, 0):
        page.seek(time)
        wanted = 20 + 80 * time, 300 - (20 + 200 * time - 50 * time**2)
        assert place_of(RED, page.look()) == pytest.approx(wanted, abs=1.5)


@pytest.mark.parametrize("flip_y", [False, True])
def test_obstacles_slide_turn_and_sweep(browser, tmp_path, flip_y):
    world = World()
    world.add(Block((10, 10, 20, 20), velocity=(50, 0), color=RED))
    world.add(Wall((200, 150), (300, 150), thickness=6, pivot=(200, 150), color=GREEN)).move_to(
        angle=math.pi / 2, duration=1
    )
    # A quarter of a ring, from +x to +y, that has half turned by the end.
    world.add(Arc((100, 200), 40, 0, math.pi / 2, thickness=4, angular_velocity=math.pi / 2, color=BLUE))
    camera = Camera(1, (0, 300 * flip_y), flip_y)
    carom.record(world, tmp_path / "run.html", 2, size=SIZE, camera=camera)
    page = Page(browser, tmp_path / "run.html")
    page.seek(2)
    picture = page.look()
    for color, wanted in ((RED, (120, 20)), (GREEN, (200, 200)), (BLUE, (80, 180))):
        assert place_of(color, picture) == pytest.approx(camera.to_screen(wanted), abs=1.5)


def test_removed_things_go_and_come_back(show):
    brief = Ball((50, 50), 8, lifetime=0.5, color=RED)
    # It meets the brick after a second, and is back at the start after two.
    breaker = Ball((50, 200), 8, velocity=(100, 0), elasticity=1, color=BLUE)
    page = show([brief, breaker, Block((158, 180, 20, 40), breaks_after=1, color=GREEN)], 2)
    page.find("#trails").click()
    for time in (2, 0.9, 0.4):
        page.seek(time)
        picture = page.look()
        assert (bool(place_of(RED, picture)), bool(place_of(GREEN, picture))) == (time < 0.5, time < 1)
        assert place_of(BLUE, picture) == pytest.approx((150 - 100 * abs(time - 1), 200), abs=1.5)


def test_every_kind_of_scenery_shows(show):
    things = {
        (30, 30): Peg((30, 30), 15),
        (90, 30): Peg((90, 30), 15, captures=True),
        (150, 35): Polygon([(130, 50), (170, 50), (150, 10)], sensor=True),
        (220, 50): Chain([(200, 10), (200, 50), (240, 50)], thickness=6),
        (300, 30): Wall((270, 30), (330, 30), thickness=4, one_way=(0, 1)),
        (50, 130): Zone((10, 100, 80, 60), acceleration=(0, -1)),
        (150, 130): Radial((150, 130), -1),
        (300, 240): Terrain([[0, 0], [0, 1]], origin=(240, 180), scale=40),
    }
    picture = show(things.values(), 0).look()
    empty = picture[280, 20]
    assert all(np.abs(picture[y, x] - empty).max() > 12 for x, y in things)
    assert all((picture[y, x] == empty).all() for x, y in ((260, 240), (300, 200), (220, 25)))


def one_of_everything(**settings):
    """Each thing has a square of its own, 80 wide, in five columns."""
    picture = Image.new("RGBA", (6, 6))
    picture.paste((60, 180, 90, 255), (0, 3, 6, 6))
    world = World(**settings)
    for index, make in enumerate(
        [
            lambda x, y: Wall((x, y), (x + 50, y + 30), thickness=8, one_way=(0, 1)),
            lambda x, y: Wall((x, y + 9), (x + 50, y + 40), thickness=16, sensor=True),
            lambda x, y: Chain([(x, y), (x + 50, y + 9), (x + 9, y + 50)], thickness=5, color="green"),
            lambda x, y: Bounds((x, y, 50, 40)),
            lambda x, y: Polygon([(x, y), (x + 50, y), (x + 20, y + 20), (x, y + 50)], color="#48a0f0c0"),
            lambda x, y: Block((x, y, 50, 30), captures=True),
            lambda x, y: Peg((x + 25, y + 25), 20, color="gray60"),
            lambda x, y: Arc((x + 25, y + 25), 22, 1, 5, thickness=6),
            lambda x, y: Zone((x - 10, y - 10, 74, 74), acceleration=(1, 2)),
            lambda x, y: Radial((x + 25, y + 25), -1e-9, core=36),
            lambda x, y: Terrain.from_image(picture, origin=(x, y), scale=8),
            lambda x, y: Terrain(np.tri(6), origin=(x, y), scale=8, sensor=True),
            lambda x, y: Ball((x + 25, y + 25), 28, angle=1),
            lambda x, y: Ball((x + 25, y + 25), 20, angle=4, color="blue", sensor=True),
            lambda x, y: Curve([(x, y), (x + 30, y + 30), (x + 55, y + 9)], thickness=5, one_way=(0, -1)),
        ]
    ):
        world.add(make(15 + index % 5 * 80, 15 + index // 5 * 80))
    frame = [(20, 250, 70, 250), (70, 250, 70, 290), (70, 290, 20, 290), (20, 290, 20, 250)]
    hole = [(35, 270, 55, 270, -1), (55, 270, 35, 270, -1)]
    world.add(Region([(*edge, 0) for edge in frame] + hole, surface_speed=1))
    balls = world.add_balls([(100, 260), (200, 260), (300, 260)], 9)
    world.add(Rod(balls[0], (170, 290)))
    world.add(Rope(balls[1], balls[2], 110))
    world.add(Spring(balls[2], (390, 280), stiffness=1))
    return world


def painted(world, camera, size=SIZE):
    surface = pygame.Surface(size)
    surface.fill(NIGHT)
    draw_world(surface, world, camera)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def assert_alike(one, other):
    """Smoothed over 4 pixels, since the outputs may place an edge or an arrowhead half a pixel apart."""
    one, other = (np.asarray(picture.convert("RGB").reduce(4), int) for picture in (one, other))
    assert np.abs(one - other).max() < 40
    assert np.abs(one - other).mean() < 1


def test_every_public_kind_of_thing_is_compared():
    kinds = {kind for name in carom.__all__ if isinstance(kind := getattr(carom, name), type)}
    things = {kind for kind in kinds if issubclass(kind, Thing)} - {Thing, carom.Obstacle, carom.Link}
    assert {type(thing) for thing in one_of_everything()} == things | {Region}


@pytest.mark.parametrize("flip_y", [False, True])
def test_every_recording_shows_things_as_draw_world_does(browser, tmp_path, flip_y):
    world, camera = one_of_everything(), Camera(1, (0, 300 * flip_y), flip_y)
    for name in ("run.html", "run.gif"):
        carom.record(world, tmp_path / name, 0, size=SIZE, camera=camera)
    wanted = painted(world, camera)
    assert_alike(Image.fromarray(Page(browser, tmp_path / "run.html").look().astype(np.uint8)), wanted)
    with Image.open(tmp_path / "run.gif") as film:
        assert_alike(film, wanted)


@pytest.mark.parametrize("gravity", [0, -1])
def test_a_notebook_shows_things_as_draw_world_does(browser, tmp_path, gravity):
    world = one_of_everything(gravity=(0, gravity))
    (tmp_path / "world.svg").write_text(world._repr_svg_(), encoding="utf-8")
    browser.get((tmp_path / "world.svg").as_uri())
    shot = Image.open(io.BytesIO(browser.find_element("css selector", "svg").screenshot_as_png))
    view = fitted_view(world, present_box(world), None, (640, 480))
    assert_alike(shot, painted(world, view.camera, view.size))


def test_a_table_and_its_balls_look_the_same_in_every_output(browser, tmp_path):
    table = Table.seven_foot()
    world, camera = table.world(), Camera(400, (-460, -48))
    for ball in rack(table, seed=1):
        world.add(ball)
    carom.record(world, tmp_path / "run.html", 0, size=SIZE, camera=camera)
    page = Page(browser, tmp_path / "run.html")
    assert_alike(Image.fromarray(page.look().astype(np.uint8)), painted(world, camera))
    (tmp_path / "world.svg").write_text(world._repr_svg_(), encoding="utf-8")
    browser.get((tmp_path / "world.svg").as_uri())
    shot = Image.open(io.BytesIO(browser.find_element("css selector", "svg").screenshot_as_png))
    view = fitted_view(world, present_box(world), None, (640, 480))
    assert_alike(shot, painted(world, view.camera, view.size))


class Tether(Thing):
    """A kind of thing that no output has heard of."""

    def _add_to_kernel(self, world, thing_id):
        pass


@primitives_of.register
def _tether(tether: Tether, color):
    return [Stroke(((300, 50), (100, 150)), 6, color)]


def test_one_function_gives_a_new_kind_of_thing_its_look_everywhere(show):
    tether = Tether(color=GREEN)
    page = show([tether, Block((0, 0, 9, 9), velocity=(9, 0))], 1)
    assert Camera.fit(tether.world, (303, 303), margin=0).scale == 1
    for picture in (page.look(), np.asarray(painted(tether.world, Camera()), int)):
        assert place_of(GREEN, picture) == pytest.approx((200, 100), abs=2.5)


def test_links_move_with_their_ends_and_vanish_with_them(show):
    ball = Ball((100, 50), 3, velocity=(0, 200), lifetime=0.8, color=BLUE)
    block = Block((290, 40, 20, 20), velocity=(0, 200))
    still, leaving = Ball((20, 280), 3, mass=1), Ball((60, 280), 3, mass=1, velocity=(100, 0))
    rod = Rod(ball, block.at((300, 50)), color=GREEN)
    rope = Rope(still, leaving, 90, breaks_above=1, color=RED)
    page = show([ball, block, still, leaving, rope, rod], 1)
    for time in (0, 0.41, 0.7, 0.9, 0.2):
        page.seek(time)
        picture = page.look()
        wanted = pytest.approx((200, 50 + 200 * time), abs=5) if time < 0.8 else None
        assert (place_of(GREEN, picture) or None) == wanted
        assert bool(place_of(RED, picture)) == (time < 0.5)


def test_names_stay_text_and_the_page_asks_for_nothing(show):
    name = "</script></title><!--<img src=x onerror=\"document.title='run'\">{{facts}}"
    page = show([Ball((99, 99), 9, name=name), Peg((9, 9), 9, name=name)], 1, name="<i>&amp;{{reels}}.html")
    assert page.browser.title == page.find("h1").text == "<i>&amp;{{reels}}"
    assert page.find("#scenery title").get_attribute("textContent") == name
    assert page.browser.find_elements("css selector", "img, i") == []
    assert page.browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert not re.search("https?:", page.path.read_text(encoding="utf-8"))
