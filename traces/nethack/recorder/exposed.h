/* Included before each of the game's files. The probe watches these private routines, and only a
 * call to a global symbol goes through the dynamic linker. */
__asm__(".globl join, makecorridors, domove_core");
