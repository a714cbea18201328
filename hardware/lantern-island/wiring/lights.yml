options:
  "color_mode": "full"
  "template_separator": "|"
connectors:
  "Pico": {"pins": [40, 1, 3], "show_pincount": false, "pinlabels": ["VBUS", "GP0", "GND"]}
  "74AHCT125": {"pins": [14, 2, 7, 1, 3], "show_pincount": false, "pinlabels": ["VCC", "1A", "GND", "1OE", "1Y"], "notes": "100 nF from VCC to GND\nJoin pins 4, 5, 9, 10, 12 and 13 to GND"}
  "330 ohm": {"pins": ["a", "b"], "show_pincount": false}
  "First LED": {"pins": ["DIN", "5V", "GND"], "show_pincount": false, "notes": "100 uF from 5V (+) to GND\nThen DOUT to DIN through 92 LEDs,\nwith 5V and GND to each"}
cables:
  "W1": {"category": "bundle", "colors": ["RD", "GN", "BK", "BK"], "show_name": false, "show_wirecount": false}
  "W2": {"category": "bundle", "colors": ["GN"], "show_name": false, "show_wirecount": false}
  "W3": {"category": "bundle", "colors": ["GN"], "show_name": false, "show_wirecount": false}
  "W4": {"category": "bundle", "colors": ["RD", "BK"], "show_name": false, "show_wirecount": false}
connections:
  - [{"Pico": ["VBUS", "GP0", "GND", "GND"]}, {"W1": [1, 2, 3, 4]}, {"74AHCT125": ["VCC", "1A", "GND", "1OE"]}]
  - [{"74AHCT125": ["1Y"]}, {"W2": [1]}, {"330 ohm": ["a"]}]
  - [{"330 ohm": ["b"]}, {"W3": [1]}, {"First LED": ["DIN"]}]
  - [{"Pico": ["VBUS", "GND"]}, {"W4": [1, 2]}, {"First LED": ["5V", "GND"]}]
