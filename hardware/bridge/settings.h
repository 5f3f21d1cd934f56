/* What a maker may change: `make flash MAX_MILLIAMPS=2000` overrides a default. */
#pragma once

#ifndef BAUD
#define BAUD 500000
#endif

/* For the whole strip. The default is what a USB port gives. */
#ifndef MAX_MILLIAMPS
#define MAX_MILLIAMPS 250
#endif

/* Three bytes each, of the chip's 2048. Further LEDs in a frame are read and dropped. */
#define MAX_LEDS 512

/* The length of the "no host" pattern until a frame tells the real one. */
#define DEFAULT_LEDS 34
