/* The waits and the sounds of DOS, which do nothing under the judge. */
#pragma once

#ifdef BORLAND
STAND_IN void delay(unsigned milliseconds) {}
STAND_IN void sleep(unsigned seconds) {}
STAND_IN void sound(unsigned hertz) {}
STAND_IN void nosound(void) {}
#endif
