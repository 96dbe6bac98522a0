/* The scan's settings and the groups that it found. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CS_TYPE_SCAN_VIEW (cs_scan_view_get_type ())
G_DECLARE_FINAL_TYPE (CsScanView, cs_scan_view, CS, SCAN_VIEW, AdwBin)

GtkWidget *cs_scan_view_new (CsSession *session);
/* Scans for groups of up to `order` variables; 0 keeps the view's own setting. */
void cs_scan_view_start (CsScanView *self, int order);
