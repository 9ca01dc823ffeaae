browser_no_script_title = Bedside necesita JavaScript
browser_no_script = Bedside lo calcula todo en este dispositivo, así que no funciona con JavaScript desactivado. Actívelo para esta página y recárguela.
browser_unsupported_title = Bedside no funciona en este navegador
browser_unsupported = Actualice este navegador o abra la página en uno de estos:
browser_chrome = Chrome o Edge, versión { $chrome } o posterior
browser_firefox = Firefox, versión { $firefox } o posterior
browser_safari = Safari, versión { $safari } o posterior. Un iPhone o iPad necesita iOS { $ios } o posterior.
browser_setting = Si su navegador ya es así de reciente, puede que un ajuste de seguridad haya desactivado WebAssembly, que Bedside usa para calcular. Consulte a quien administre este dispositivo.
