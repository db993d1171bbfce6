#include "pathing/guide/choice.hpp"

namespace wayfare::pathing::detail {

SearchOptions choose(const SearchOptions& asked, const Guides* /*guides*/, Movement /*movement*/,
                     Demand /*demand*/) {
    SearchOptions chosen = asked;
    if (asked.algorithm == Algorithm::automatic) chosen.algorithm = Algorithm::astar;
    return chosen;
}

}  // namespace wayfare::pathing::detail
