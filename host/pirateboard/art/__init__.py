"""Our own pictures, as SVG. The browser view and the printed board share them."""
