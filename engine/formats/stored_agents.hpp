#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/formats/fields.hpp"
#include "engine/sim/scene.hpp"

// How a `.wayfare` file holds agents: a record of one size for each, and the rest in its header.
namespace wayfare {

inline constexpr std::size_t agent_bytes = 42;

void append_agent(std::string& bytes, const SavedAgent& agent);
SavedAgent take_agent(const Source& source, std::string_view& bytes);

/// The header's keys for the orders and flags of a scene's agents.
void write_agent_keys(fields::Writer& header, const Scene& scene);
/// The scene must have its agents by now.
void read_agent_keys(const Source& source, fields::Reader& header, Scene& scene);

}  // namespace wayfare
