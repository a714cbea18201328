options:
  "color_mode": "full"
  "template_separator": "|"
connectors:
  "Pico": {"pins": [9, 10, 11, 12, 14, 15, 16, 3, 20], "show_pincount": false, "pinlabels": ["GP6", "GP7", "GP8", "GP9", "GP10", "GP11", "GP12", "GND", "GP15"]}
  "Buttons": {"pins": ["button 1", "button 2", "button 3", "button 4", "button pirate", "button ok", "button undo", "other leg of each"], "show_pincount": false, "notes": "No resistors: the Pico pulls each pin up"}
  "220 ohm": {"pins": ["a", "b"], "show_pincount": false}
  "Piezo": {"pins": ["+", "-"], "show_pincount": false}
cables:
  "W1": {"category": "bundle", "colors": ["WH", "WH", "WH", "WH", "WH", "WH", "WH", "BK"], "show_name": false, "show_wirecount": false}
  "W2": {"category": "bundle", "colors": ["BU"], "show_name": false, "show_wirecount": false}
  "W3": {"category": "bundle", "colors": ["BU"], "show_name": false, "show_wirecount": false}
  "W4": {"category": "bundle", "colors": ["BK"], "show_name": false, "show_wirecount": false}
connections:
  - [{"Pico": ["GP6", "GP7", "GP8", "GP9", "GP10", "GP11", "GP12", "GND"]}, {"W1": [1, 2, 3, 4, 5, 6, 7, 8]}, {"Buttons": ["button 1", "button 2", "button 3", "button 4", "button pirate", "button ok", "button undo", "other leg of each"]}]
  - [{"Pico": ["GP15"]}, {"W2": [1]}, {"220 ohm": ["a"]}]
  - [{"220 ohm": ["b"]}, {"W3": [1]}, {"Piezo": ["+"]}]
  - [{"Pico": ["GND"]}, {"W4": [1]}, {"Piezo": ["-"]}]
