#include <fmt/core.h>

#include <exception>
#include <new>
#include <ostream>

#include "cli/command.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::cli {

ExitStatus run_program(int argc, char** argv, Console& console) {
  std::ios::sync_with_stdio(false);
  try {
    const ExitStatus status = parse_and_run(argc, argv, console);
    if (!console.out().flush()) throw Error("cannot write to standard output");
    return status;
  } catch (const Interrupted&) {
    console.note_interruption();
    return exit_interrupted;
  } catch (const Error& error) {
    console.note(error.note());
  } catch (const std::bad_alloc&) {
    console.note("out of memory");
  } catch (const std::exception& error) {
    console.note(fmt::format("internal error, please report it: {}", error.what()));
  }
  return exit_refused;
}

}  // namespace overfit::cli
