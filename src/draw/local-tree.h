/* A node's local structure as a tree, with the root on the left and one row for each rule. */
#pragma once

#include "draw/picture.h"
#include "learn/directed/local-model.h"

/* A default table is drawn as a tree of one level. Of a large model it shows the first rules. Takes
 * a reference to `model`. The `item` of a hit is the leaf. */
CsPicture *cs_local_tree_picture (CsLocalModel *model);
