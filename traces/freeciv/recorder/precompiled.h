/* Parsing these headers is most of the cost of compiling a server file, so it is done once. */
#include <fc_config.h>

#include "actions.h"
#include "city.h"
#include "effects.h"
#include "events.h"
#include "game.h"
#include "government.h"
#include "map.h"
#include "movement.h"
#include "packets.h"
#include "player.h"
#include "research.h"
#include "unit.h"
