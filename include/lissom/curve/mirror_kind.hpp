#pragma once

#include <lissom/core/config.hpp>

namespace lissom {

/// Names Out, InOut or OutIn at run time.
enum class Mirror : unsigned char { none, out, in_out, out_in };

} // namespace lissom
