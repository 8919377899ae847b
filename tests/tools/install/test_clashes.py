import re
import sys

import pytest
from click.testing import CliRunner

from wolftable.cli import main
from wolftable_wiring.boot import config_lines
from wolftable_wiring.build import full

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")

STARTER = "[wiring]\nbuild = 'starter'"
POWER_BOARD = "dtoverlay=gpio-poweroff,gpiopin=4,active_low=1\ndtoverlay=gpio-shutdown,gpio_pin=17"


@pytest.fixture
def notes(tmp_path):
    def notes(config, *, model=None, settings="", **boot_files):
        files = {
            "boot/firmware/config.txt": config,
            "etc/passwd": "ann:x:1000:1000::/home/ann:/bin/sh\n",
            "home/ann/.config/wolftable/settings.toml": settings,
            **({"proc/device-tree/model": f"Raspberry Pi {model} Rev 1.0\0"} if model else {}),
            **{f"boot/firmware/{name}.txt": text for name, text in boot_files.items()},
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        result = CliRunner().invoke(main, ["install", "--root", str(tmp_path), "--dry-run"])
        assert result.exit_code == 0, result.output
        return [line for line in result.stdout.splitlines() if "from the table" in line]

    return notes


def taken(notes):
    """Each note as the pins, buses and addresses that it names."""
    listed = (note.partition("which takes")[2] for note in notes)
    return [" ".join(re.findall(r"(?<=GPIO)\d+|bus \d|0x\w+", each)) for each in listed]


def test_a_note_names_the_line_the_pin_and_the_signal(notes):
    [note] = notes("# A shutdown button.\n[all]\ndtoverlay=gpio-shutdown\n")
    assert note.endswith(
        "/boot/firmware/config.txt has dtoverlay=gpio-shutdown on line 3, "
        "which takes GPIO3 (oled_scl) from the table. Remove it, or change it."
    )


def test_pins_that_the_settings_move_are_respected(notes):
    assert taken(notes(POWER_BOARD)) == ["4", "17"]
    moved = "[wiring.pins]\noled_reset = 19\nreader_s0 = 14"
    assert notes(POWER_BOARD, settings=moved) == []
    assert "GPIO19 (oled_reset)" in notes("dtoverlay=gpio-led", settings=moved)[0]


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("dtoverlay=hifiberry-dac", "18 20 21"),
        ("dtoverlay=max98357a", "4 18 20 21"),
        ("dtoverlay=max98357a,no-sdmode", "18 20 21"),
        ("dtparam=audio=on,i2s", "18 20 21"),
        ("dtoverlay=w1-gpio", "4"),
        ("dtoverlay=w1-gpio-pi5", "4"),
        ("dtoverlay=w1-gpio:gpiopin=0x11", "17"),
        ("dtoverlay=w1-gpio-pullup,gpiopin=19", "5"),
        ("dtoverlay=gpio-shutdown,gpiopin=19", "3"),
        ("dtoverlay=pwm-2chan,pin=12,func=4", "12"),
        ("dtoverlay=audremap,pins_18_19", "18"),
        ("dtoverlay=i2c3", "4 5 bus 3"),
        ("dtoverlay=i2c3-pi5,pins_14_15", "bus 3"),
        ("dtoverlay=i2c1-pi5,pins_10_11", "10 11 bus 1"),
        ("dtoverlay=i2c-gpio", "23 24"),
        ("dtoverlay=i2c-gpio,bus=3,i2c_gpio_sda=14,i2c_gpio_scl=15", "bus 3"),
        ("dtoverlay=ssd1306", "0x3c"),
        ("dtoverlay=i2c-pwm-pca9685a,i2c3", "0x40"),
        ("dtoverlay=spi0-0cs", "8"),
        ("dtoverlay=spi0-1cs,no_miso", "9"),
        ("dtoverlay=spi0-2cs,cs0_pin=19", "8"),
        ("dtoverlay=spi0-2cs,cs1_pin=26", "26"),
        ("dtoverlay=spi1-2cs,cs0_pin=14", "17 20 21"),
        ("dtoverlay=w5500", "8 25"),
        ("dtoverlay=tft35a:rotate=90", "8 17 24 25"),
        ("dtoverlay=mhs35:rotate=90", "8 17 24 25"),
        ("dtoverlay=mcp3008,spi0-0-present", "8"),
        ("dtoverlay=uart3,ctsrts", "4 5 6"),
        ("dtoverlay=uart2,ctsrts", "2 3"),
        ("dtoverlay=home-made,irq_pin=22,speed=4", "22"),
        ("dtparam=act_led_gpio=27", "27"),
        ("gpio=7,14-17,19=op,dh", "16 17"),
        ("gpio=25=op,dh", "25"),
        ("\ufeff  DTOverlay = W1-GPIO, gpiopin = 17  # The probe.\r\n", "17"),
    ],
)
def test_a_line_takes_its_pins_by_its_parameters_and_defaults(notes, config, expected):
    assert taken(notes(config)) == [expected]


@pytest.mark.parametrize(
    "config",
    [
        "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n[cm5]\ndtoverlay=dwc2,dr_mode=host",
        "dtoverlay=disable-bt\nenable_uart=1",
        "#dtoverlay=w1-gpio\n  # gpio=4=op",
        "dtoverlay=w1-gpio,gpiopin=19",
        "dtoverlay=w1-gpio\ndtparam=gpiopin=19",
        "dtparam=i2s=on\ndtparam=i2s=off",
        "dtparam=spi=off",
        "dtoverlay=i2c-rtc,ds3231\ndtoverlay=i2c-pwm-pca9685a\ndtoverlay=i2c1",
        "dtoverlay=mcp23017,noints\ndtoverlay=home-made,bus=1",
        "dtoverlay=spi0-1cs\ndtoverlay=w5500,cs=1,int_pin=19",
        "dtoverlay=uart2\ndtoverlay=uart2,ctsrts=off",
        "dtoverlay=i2s-mmap\ngpio=0,1,19=ip",
        "dtoverlay=i2c-gpio,bus=3",
        "\n".join(config_lines(full())),
        "[none]\ndtoverlay=w1-gpio\n[pi4]\ndtoverlay=w1-gpio",
        "dtoverlay=\ndtparam=\ngpio=\ngpio=a-b=op\n[\ninclude\ndtoverlay=pwm,pin=" + "9" * 5000,
    ],
    ids=lambda config: config[:40],
)
def test_no_other_line_is_named(notes, config):
    assert notes(config) == []


def test_the_starter_build_has_other_pins_and_no_lamp_bus(notes):
    config = "enable_uart=1\ndtoverlay=gpio-led\ndtoverlay=i2c-gpio,bus=3"
    assert taken(notes(config, settings=STARTER)) == ["14 15", "19", "23 24"]


def test_a_bus_that_is_switched_off_below_the_tables_block_is_named(notes):
    config = "# BEGIN wolftable\n# END wolftable\ndtparam=spi=off\ndtparam=i2c=off"
    assert taken(notes(config)) == ["8 9 10 11", "2 3"]


def test_a_dtparam_belongs_to_the_overlay_above_it_until_that_is_closed(notes):
    [note] = notes("dtoverlay=gpio-fan\ndtparam=temp=60000\ndtparam=gpiopin=17")
    assert "gpio-fan on line 1, with dtparam=gpiopin=17 on line 3, which takes GPIO17" in note
    assert taken(notes("dtoverlay=gpio-fan\ndtoverlay=\ndtparam=gpiopin=17")) == ["12"]


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("4 Model B", ["4", "17"]),
        ("400", ["4", "5", "17"]),
        ("5 Model B", ["6", "17"]),
        ("Zero 2 W", ["16", "17"]),
        (None, ["4", "5", "6", "16", "17"]),
    ],
)
def test_only_this_models_sections_count_and_on_a_copy_all_do(notes, model, expected):
    sections = {"pi4": 4, "pi400": 5, "pi5": 6, "pi02": 16, "none": 12, "all": 17}
    config = "".join(f"[{name}]\ngpio={pin}=op\n" for name, pin in sections.items())
    assert taken(notes(config, model=model)) == expected


def test_a_note_says_which_sections_the_line_stands_under(notes):
    [note] = notes("[pi5]\n[gpio19=1]\n[pi4]\ngpio=4=op")
    assert "on line 4, under [pi4][gpio19=1], which" in note


@pytest.mark.parametrize(
    ("model", "expected"), [("3 Model B", []), ("4 Model B", ["2 3"]), ("5 Model B", ["4 5 6"])]
)
def test_an_overlay_may_take_other_pins_on_another_model(notes, model, expected):
    assert taken(notes("dtoverlay=spi3-1cs", model=model)) == expected


def test_included_files_are_followed_once(notes):
    config = "include extra.txt\ninclude missing.txt\ninclude ../../../x\n[none]\ninclude old.txt"
    extra = "include config.txt\ninclude extra.txt\ndtoverlay=w1-gpio"
    [note] = notes(config, extra=extra, old="dtoverlay=pwm")
    assert "/boot/firmware/extra.txt has dtoverlay=w1-gpio on line 3" in note


@pytest.mark.parametrize(
    ("overlay", "spared"), [("vc4-kms-dpi-hyperpixel4", set()), ("hyperpixel4", {18, 26})]
)
def test_a_hyperpixel_takes_nearly_the_whole_header(notes, overlay, spared):
    [pins] = taken(notes(f"dtoverlay={overlay}"))
    assert set(map(int, pins.split())) == set(full().pins.values()) - spared


def test_a_table_with_oe_on_ground_is_told_how_to_keep_its_fan_on_gpio13(notes):
    fan, cure = "dtoverlay=gpio-fan,gpiopin=13", 'lamp_enable = "none"'
    assert f"set {cure} under [wiring.pins]" in notes(fan)[0]
    assert notes(fan, settings=f"[wiring.pins]\n{cure}") == []
    assert cure not in notes("dtoverlay=audremap")[0]
