connectors:
  Pi: {pins: [USB], show_pincount: false, bgcolor_title: '#bfe8cf'}
  Nano:
    type: the bridge
    bgcolor_title: '#bfe8ff'
    show_pincount: false
    pins: [USB, 5V, GND, D6]
  R2: {style: simple, type: 330 Ω, show_name: true, bgcolor_title: '#ffe9a8'}
  C1:
    type: 100 µF, across the strip
    bgcolor_title: '#ffe9a8'
    show_pincount: false
    pins: [+, − (stripe)]
  Strip:
    type: WS2812B
    bgcolor_title: '#ffb3d7'
    show_pincount: false
    pins: [5V, GND, DIN]

cables:
  USB cable: {<<: &lead {category: bundle, show_wirecount: false}, colors: [GY]}
  W13: {<<: *lead, colors: [RD, BK, GN]}
  W14: {<<: *lead, colors: [RD, BK, GN]}

connections:
  - [Pi: [USB], USB cable: [1], Nano: [USB]]
  - [Nano: [5V, GND], W13: [1, 2], C1: [+, − (stripe)], W14: [1, 2], Strip: [5V, GND]]
  - [Nano: [D6], W13: [3], R2, W14: [3], Strip: [DIN]]

tweak:
  append: graph [ranksep=0.7 pad=0.25]
