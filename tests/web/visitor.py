"""Someone who uses the site: by mouse or finger, by keyboard, and by what the page says."""

from contextlib import suppress

import browsing
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

# No test is about time. This only ends one that would else wait for ever.
PATIENCE = 90


class Visitor:
    def __init__(self, browser, origin):
        self.browser = browser
        self.origin = origin

    def open(self, address=""):
        self.browser.get("about:blank")
        self.browser.get(f"{self.origin}/{address}")
        self.wait(lambda: self.all(".stage"))

    def reload(self):
        self.browser.refresh()
        self.wait(lambda: self.all(".stage"))

    def wait(self, condition):
        waiter = WebDriverWait(self.browser, PATIENCE, 0.05, [StaleElementReferenceException])
        with suppress(TimeoutException):
            return waiter.until(lambda _: condition())
        raise AssertionError(f"in vain at {self.address()}:\n{self.text('body')}")

    def sees(self, words, where=".stage-state"):
        self.wait(lambda: words in self.text(where))

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.wait(lambda: self.all(selector))[0]

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(it => it.innerText).join(' ')"
        return " ".join(self.browser.execute_script(script, selector).split())

    def address(self):
        return self.browser.execute_script("return location.hash")

    def men(self):
        return browsing.men(self.browser)

    def marked(self, mark):
        return browsing.marked(self.browser, mark)

    def square(self, name):
        return self.one(f"[data-square={name}]")

    def move(self, moves):
        """Clicks moves such as "e2e4 a7a8q"."""
        for move in moves.split():
            self.wait(lambda start=move[:2]: start in self.marked("movable"))
            self.square(move[:2]).click()
            self.square(move[2:4]).click()
            if move[4:]:
                self.one(f".promotion [data-piece={move[4]}]").click()

    def drag(self, start, end):
        ActionChains(self.browser, duration=0).drag_and_drop(self.square(start), self.square(end)).perform()

    def type_move(self, text):
        self.wait(lambda: self.marked("movable"))
        self.one(".typing input").clear()
        self.one(".typing input").send_keys(text, Keys.ENTER)

    def press(self, label):
        """Clicks the button, link or choice with this text. One in a dialog comes first."""
        path = f"//*[self::button or self::a or self::label][normalize-space()='{label}' or @aria-label='{label}']"
        shown = self.wait(lambda: [it for it in self.browser.find_elements(By.XPATH, path) if it.is_displayed()])
        self.wait(lambda: shown[-1].get_attribute("aria-disabled") != "true")
        shown[-1].click()

    def choose(self, label, option):
        Select(self.all(f"select[aria-label='{label}']")[-1]).select_by_visible_text(option)

    def keys(self, *keys):
        browsing.keys(self.browser, *keys)

    def paste(self, text):
        self.press("Paste")
        self.browser.execute_script("arguments[0].value = arguments[1]", self.one("textarea"), text)
        self.press("Open")

    def saved_pgn(self):
        """The text of the file that "Save PGN" offers."""
        self.browser.execute_script(
            "URL.createObjectURL = blob => { window.saved = blob; return '' };"
            "HTMLAnchorElement.prototype.click = () => {}"
        )
        self.press("Save PGN")
        return self.browser.execute_async_script("saved.text().then(arguments[0])")

    def is_over(self):
        return bool(self.all(".duty.over"))

    def play_to_the_end(self):
        """Makes the first legal move again and again, and skips the playing out of the replies."""

        def may_move_or_is_over():
            self.keys(Keys.END)
            return self.marked("movable") or self.is_over()

        while self.wait(may_move_or_is_over) and not self.is_over():
            self.make_any_move()

    def make_any_move(self):
        self.square(self.wait(lambda: self.marked("movable"))[0]).click()
        self.square(self.marked("target")[0]).click()
        for choice in self.all(".promotion button")[:1]:
            choice.click()
