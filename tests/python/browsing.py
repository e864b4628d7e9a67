"""Driving a page that has the shared board, in Chromium or with BROWSER=firefox in Firefox."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

IS_FIREFOX = os.environ.get("BROWSER") == "firefox"
DESKTOP = (1200, 800)
PHONE = (360, 640)
LANDSCAPE = (640, 360)


def start_browser():
    if IS_FIREFOX:
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("-headless")
        options.enable_bidi = True
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*flags.split(), "disable-sync", "hide-scrollbars", *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def resize(browser, size):
    viewport = dict(zip(["width", "height"], size, strict=True))
    if IS_FIREFOX:
        browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=viewport)
    else:
        metrics = {**viewport, "deviceScaleFactor": 1, "mobile": size != DESKTOP}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def visit(browser, file, address="", size=DESKTOP):
    browser.get("about:blank")
    resize(browser, size)
    browser.get(file.as_uri() + address)


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
    return [" ".join(text.split()) for text in browser.execute_script(script, selector)]


def text(browser, selector):
    (only,) = texts(browser, selector)
    return only


def keys(browser, *pressed):
    ActionChains(browser).send_keys(*pressed).perform()


def square(browser, name):
    return find(browser, f".board [data-square={name}]")


def click(browser, *squares):
    for name in squares:
        square(browser, name).click()


def marked(browser, mark):
    script = "return [...document.querySelectorAll(arguments[0])].map((cell) => cell.dataset.square)"
    return sorted(browser.execute_script(script, f".board [data-square].{mark}"))


def men(browser):
    """Such as {"e1": "wk"}."""
    script = (
        "return [...document.querySelectorAll('.board [data-man]')].map(({dataset}) => [dataset.square, dataset.man])"
    )
    return dict(browser.execute_script(script))


def is_on_screen(browser, selector):
    script = """const {left, top, right, bottom, height} = document.querySelector(arguments[0]).getBoundingClientRect();
        return height > 0 && left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5"""
    return browser.execute_script(script, selector)


def is_self_contained(browser):
    """Whether the page has loaded nothing, fits the width of the window and, in Chromium, has logged no error."""
    script = (
        "return [performance.getEntriesByType('resource').length, document.documentElement.scrollWidth > innerWidth]"
    )
    return browser.execute_script(script) == [0, False] and (IS_FIREFOX or browser.get_log("browser") == [])
