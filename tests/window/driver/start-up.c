/* Tells LeakSanitizer to overlook what the libraries allocate before main(). GLib drops its first
 * table of quarks on purpose once a full window has outgrown it, and the stack of that allocation
 * is too short for a suppression to name. */
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__ ((section (".preinit_array"),
                used)) static void (*before_libraries) (void) = __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif
