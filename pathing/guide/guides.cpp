#include "pathing/guide/guides.hpp"

namespace wayfare::pathing {

Guides::Guides(const Grid& grid, GuideOptions /*options*/) : grid_(grid) {}
Guides::~Guides() = default;
void Guides::require(const SearchOptions& /*options*/) {}
Work Guides::advance(Work /*budget*/) {
    return 0;
}
Work Guides::advance(Work /*budget*/, detail::Workers& /*workers*/) {
    return 0;
}
bool Guides::ready() const {
    return true;
}
double Guides::progress() const {
    return 1;
}

}  // namespace wayfare::pathing
