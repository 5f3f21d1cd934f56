connectors:
  Pi:
    type: 40-pin header
    bgcolor_title: '#bfe8cf'
    show_pincount: false
    pins: [29, 30, 31, 34, 36, 37, 39]
    pinlabels: [GPIO5, GND, GPIO6, GND, GPIO16, GPIO26, GND]
    notes: Header pin numbers.
  Team 1: {<<: &button {show_pincount: false, pins: ['NO', COM]}, type: Blue, bgcolor_title: '#9cc3ff'}
  Team 2: {<<: *button, type: Orange, bgcolor_title: '#ffc58f'}
  Team 3: {<<: *button, pins: [COM, 'NO'], type: White, bgcolor_title: '#ffffff'}
  Team 4: {<<: *button, type: Pink, bgcolor_title: '#ffb3d7'}

cables:
  W5: {<<: &lead {category: bundle, show_wirecount: false, length: 1}, colors: [BU, BK]}
  W6: {<<: *lead, colors: [OG, BK]}
  W7: {<<: *lead, colors: [BK, WH]}
  W8: {<<: *lead, colors: [PK, BK]}

connections:
  - [Pi: [29, 30], W5: [1, 2], Team 1: ['NO', COM]]
  - [Pi: [31, 34], W6: [1, 2], Team 2: ['NO', COM]]
  - [Pi: [34, 36], W7: [1, 2], Team 3: [COM, 'NO']]
  - [Pi: [37, 39], W8: [1, 2], Team 4: ['NO', COM]]

tweak:
  append: graph [ranksep=2 pad=0.25]
