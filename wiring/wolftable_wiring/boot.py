"""What a build needs in the Pi's config.txt."""

from wolftable_wiring.build import LAMP_BUS, Build


def config_lines(build: Build) -> list[str]:
    lines = ["dtparam=spi=on", "dtparam=i2c_arm=on,i2c_arm_baudrate=400000"]
    if build.kind == "full":
        pins = build.pins
        lines += [
            f"dtoverlay=i2c-gpio,bus={LAMP_BUS},i2c_gpio_sda={pins['lamp_sda']},"
            f"i2c_gpio_scl={pins['lamp_scl']},i2c_gpio_delay_us=2",
            # Until the program starts, the pods are disconnected and their readers unpowered.
            f"gpio={pins['reader_enable']}=op,dh",
            f"gpio={pins['reader_on']}=op,dl",
        ]
    return lines
