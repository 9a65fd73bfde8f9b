#pragma once

#include <lissom/core/config.hpp>

namespace lissom {

/// Hears of a broken precondition, in release builds too. If it returns, the faulty call does nothing.
using MisuseHandler = void (*)(const char* cause);

/// Installs a handler for all threads and returns the previous one. Null restores the default, which prints the
/// cause and aborts.
MisuseHandler set_misuse_handler(MisuseHandler handler);

} // namespace lissom
