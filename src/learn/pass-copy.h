/* Deep copies, which the caller owns. */
#pragma once

#include "learn/pass.h"

CsMove cs_move_copy (const CsMove *move);
CsPass *cs_pass_copy (const CsPass *pass);
