options:
  "color_mode": "full"
  "template_separator": "|"
connectors:
  "Pico": {"pins": [36, 33, 31, 39, 1, 3], "show_pincount": false, "pinlabels": ["3V3", "AGND", "GP26", "VSYS", "GP0", "GND"]}
  "Sensor": {"pins": [1, 2, 3], "show_pincount": false, "pinlabels": ["VCC", "GND", "OUT"], "notes": "Marked face towards you, legs down: 1 is on the left\n100 nF from VCC to GND"}
  "First LED": {"pins": ["5V", "DIN", "GND"], "show_pincount": false, "notes": "VSYS is about 4.7 V, at which\none LED takes 3.3 V data"}
cables:
  "W1": {"category": "bundle", "colors": ["OG", "BN", "YE"], "show_name": false, "show_wirecount": false}
  "W2": {"category": "bundle", "colors": ["RD", "GN", "BK"], "show_name": false, "show_wirecount": false}
connections:
  - [{"Pico": ["3V3", "AGND", "GP26"]}, {"W1": [1, 2, 3]}, {"Sensor": ["VCC", "GND", "OUT"]}]
  - [{"Pico": ["VSYS", "GP0", "GND"]}, {"W2": [1, 2, 3]}, {"First LED": ["5V", "DIN", "GND"]}]
