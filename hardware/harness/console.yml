connectors:
  Pi:
    type: 40-pin header
    bgcolor_title: '#bfe8cf'
    show_pincount: false
    pins: [1, 9, 3, 5, 17, 14, 13, 15, 16, 11, 25, 18, 20]
    pinlabels:
      [3V3, GND, GPIO2, GPIO3, 3V3, GND, GPIO27, GPIO22, GPIO23, GPIO17, GND, GPIO24, GND]
    notes: Header pin numbers.
  OLED:
    type: 128×64, I²C
    bgcolor_title: '#bfe8ff'
    show_pincount: false
    pins: [VCC, GND, SDA, SCL]
    notes: "Pin order varies:\ngo by the labels."
  Dial:
    type: KY-040 encoder
    bgcolor_title: '#dcdfe6'
    show_pincount: false
    pins: [+, GND, CLK, DT, SW]
    notes: + is 3.3 V, never 5 V.
  Red button:
    bgcolor_title: '#ff9aa2'
    show_pincount: false
    pins: ['NO', COM]
  Back button:
    bgcolor_title: '#dcdfe6'
    show_pincount: false
    pins: ['NO', COM]

cables:
  W1: {<<: &lead {category: bundle, show_wirecount: false, length: 0.5}, colors: [OG, BK, BU, YE]}
  W2: {<<: *lead, colors: [OG, BK, GN, VT, GY]}
  W3: {<<: *lead, colors: [WH, BK]}
  W4: {<<: *lead, colors: [BN, BK]}

connections:
  - [Pi: [1, 9, 3, 5], W1: [1-4], OLED: [VCC, GND, SDA, SCL]]
  - [Pi: [17, 14, 13, 15, 16], W2: [1-5], Dial: [+, GND, CLK, DT, SW]]
  - [Pi: [11, 25], W3: [1, 2], Red button: ['NO', COM]]
  - [Pi: [18, 20], W4: [1, 2], Back button: ['NO', COM]]

tweak:
  append: graph [ranksep=2 pad=0.25]
