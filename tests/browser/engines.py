"""Firefox and WebKit as Debian ships them. Playwright drives only its own builds of those."""

import os
import subprocess
from contextlib import ExitStack, suppress

from marionette_driver.errors import JavascriptException
from marionette_driver.marionette import Marionette
from selenium import common, webdriver
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.tab import MARK_BUSY
from tests.daemons import program
from tests.peers import eventually, spare_port

# WebDriver runs no script ahead of a page's own, so a page is watched from the first look at it.
WHEN_SETTLED = f"""
if (document.readyState !== "complete") return null;
if (!window.isWatched) {{
  window.isWatched = true;
  {MARK_BUSY}
  for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) {{
    addEventListener(name, ({{ message, reason, violatedDirective }}) => {{
      sessionStorage.fault = `${{location}}: ${{message ?? reason ?? violatedDirective}}`;
    }});
  }}
}}
if (document.querySelector("[data-busy], #live:not([data-state=Live])")) return null;
"""
FIND = """
const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].findLast(
  (one) => one.checkVisibility() && one.ariaDisabled !== "true" && one.textContent.includes(words));
"""


class Engine(ExitStack):
    """One window. Each step waits until no answer is awaited, and any live page is live."""

    def __init__(self, site, folder):
        super().__init__()
        self.site, self.folder = site, folder

    def wait_for(self, script, *arguments):
        def look():
            # A script fails if its page is left while it runs.
            with suppress(JavascriptException, common.JavascriptException):
                return self.run(WHEN_SETTLED + script, *arguments)

        return eventually(look)

    def find(self, selector, words=""):
        """The last one that is shown, is not resting, and has the words."""
        return self.wait_for(FIND, selector, words)

    def visit(self, path):
        self.load(self.site.url + path)
        self.find("main")

    def type(self, selector, keys):
        self.find(selector).send_keys(keys)

    def press(self, words, within="main"):
        """By the keyboard, since a push could move it from under the pointer."""
        self.find(f"{within} :is(a, button)", words).send_keys(webdriver.Keys.ENTER)

    def holds(self, selector, value):
        script = "return document.querySelector(arguments[0])?.value === arguments[1]"
        self.wait_for(script, selector, value)


class Firefox(Engine):
    def start(self):
        self.driver = Marionette(
            app="fxdesktop",
            bin=program("firefox-esr"),
            port=spare_port(),
            headless=True,
            # With no name to look up, it can reach nothing but the site.
            prefs={"network.dns.disabled": True, "dom.ipc.processPrelaunch.enabled": False},
            workspace=str(self.folder),
            gecko_log=str(self.folder),
        )
        self.callback(self.driver.cleanup)
        # pytest removes the folder. The profile would try again as Python exits, and complain.
        self.driver.instance.profile.restore = False
        self.driver.start_session()
        self.load, self.back = self.driver.navigate, self.driver.go_back

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)


class WebKit(Engine):
    def start(self):
        # Given the driver's path, Selenium does not look for one to download.
        path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
        screen = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        self.callback(screen.terminate)
        variables = os.environ | {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "HOME": str(self.folder),
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        self.driver = webdriver.WebKitGTK(service=Service(path, spare_port(), env=variables))
        self.callback(self.driver.quit)
        # It would otherwise wait for ever on a browser that hangs.
        self.driver.command_executor.client_config.timeout = 120
        self.load, self.back = self.driver.get, self.driver.back
        self.run = self.driver.execute_script
