#include "cli/network-files.h"

#include "cli/cli.h"
#include "formats/formats.h"

CsNetwork *
cs_cli_read_network (const char *path, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  CsNetwork *network = cs_network_read (file, notices, error);

  cs_cli_notices (notices);
  return network;
}

gboolean
cs_cli_write_network (CsNetwork *network, const char *path, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  gboolean written = cs_network_write (network, path, notices, error);

  cs_cli_notices (notices);
  return written;
}
