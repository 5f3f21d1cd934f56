connectors:
  Supply:
    type: 5 V, 3 A
    bgcolor_title: '#ff9aa2'
    show_pincount: false
    pins: [+, −]
  F1: {style: simple, type: 2.5 A fuse, show_name: true, bgcolor_title: '#ffe9a8'}
  Nano:
    type: on the Pi's USB
    bgcolor_title: '#bfe8ff'
    show_pincount: false
    pins: [GND, D6, 5V]
    notes: Leave 5V unconnected.
  R2: {style: simple, type: 330 Ω, show_name: true, bgcolor_title: '#ffe9a8'}
  C1:
    type: 1000 µF, across the strip
    bgcolor_title: '#ffe9a8'
    show_pincount: false
    pins: [+, − (stripe)]
  Strip:
    type: WS2812B
    bgcolor_title: '#ffb3d7'
    show_pincount: false
    pins: [5V, GND, DIN]

cables:
  W13: {<<: &lead {category: bundle, show_wirecount: false}, colors: [BK, GN]}
  W14: {<<: *lead, colors: [RD, BK, GN], gauge: 0.5 mm2}
  W15: {<<: *lead, colors: [RD], gauge: 0.5 mm2}
  W16: {<<: *lead, colors: [RD, BK], gauge: 0.5 mm2}

connections:
  - [F1, W16: [1], C1: [+]]
  - [Supply: [+], W15: [1], F1]
  - [Supply: [−], W16: [2], C1: [− (stripe)]]
  - [Nano: [GND], W13: [1], C1: [− (stripe)]]
  - [Nano: [D6], W13: [2], R2, W14: [3], Strip: [DIN]]
  - [C1: [+, − (stripe)], W14: [1, 2], Strip: [5V, GND]]

tweak:
  append: graph [ranksep=0.8 pad=0.25]
