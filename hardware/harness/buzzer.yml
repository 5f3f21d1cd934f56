connectors:
  Pi:
    type: 40-pin header
    bgcolor_title: '#bfe8cf'
    show_pincount: false
    pins: [2, 32, 6]
    pinlabels: [5V, GPIO12, GND]
  R1: {style: simple, type: 1 kΩ, show_name: true, bgcolor_title: '#ffe9a8'}
  Q1:
    type: NPN, BC337
    bgcolor_title: '#ffe9a8'
    show_pincount: false
    pins: [collector, base, emitter]
  D1:
    type: 1N4148, across the buzzer
    bgcolor_title: '#ffe9a8'
    show_pincount: false
    pins: [ring, plain]
  Buzzer:
    type: active, 5 V
    bgcolor_title: '#dcdfe6'
    show_pincount: false
    pins: [+, −]

cables:
  W9: {<<: &lead {category: bundle, show_wirecount: false}, colors: [RD, YE, BK]}
  W10: {<<: *lead, colors: [YE]}
  W11: {<<: *lead, colors: [BU]}
  W12: {<<: *lead, colors: [RD, BU]}

connections:
  - [Pi: [2], W9: [1], D1: [ring]]
  - [Pi: [32], W9: [2], R1, W10: [1], Q1: [base]]
  - [Pi: [6], W9: [3], Q1: [emitter]]
  - [Q1: [collector], W11: [1], D1: [plain]]
  - [D1: [ring, plain], W12: [1, 2], Buzzer: [+, −]]

tweak:
  append: graph [ranksep=0.7 pad=0.25]
