"""pirateboard firmware. `pirateboard flash` replaces this file; the program is in lib/referee."""

from referee.start import Start

Start().run()
