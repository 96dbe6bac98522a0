#include "base/error.h"

G_DEFINE_QUARK (cliquescope, cs_error)

gboolean
cs_fail (GError **error, CsError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (CS_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}
