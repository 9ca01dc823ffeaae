## In place of the page, where the browser cannot run it. A translation needs all of these.

browser_no_script_title = Bedside needs JavaScript
browser_no_script = Bedside computes everything on this device, so it cannot work while JavaScript is turned off. Turn it on for this page, and then reload the page.
browser_unsupported_title = Bedside cannot run in this browser
browser_unsupported = Update this browser, or open the page in one of these:
browser_chrome = Chrome or Edge, version { $chrome } or later
browser_firefox = Firefox, version { $firefox } or later
browser_safari = Safari, version { $safari } or later. An iPhone or iPad needs iOS { $ios } or later.
browser_setting = If your browser is that new already, a security setting may have turned off WebAssembly, which Bedside computes with. Ask whoever looks after this device.
