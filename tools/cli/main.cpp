#include <fmt/core.h>

#include <exception>
#include <new>
#include <ostream>

#include "cli/command.hpp"
#include "cli/interrupt.hpp"
#include "overfit/exact/error.hpp"

int main(int argc, char** argv) {
  using namespace overfit::cli;
  std::ios::sync_with_stdio(false);
  Console console(stop_on_interrupt());
  try {
    const ExitStatus status = parse_and_run(argc, argv, console);
    if (!console.out().flush()) throw overfit::Error("cannot write to standard output");
    return status;
  } catch (const overfit::Interrupted& stop) {
    console.note(stop.what());
    return exit_interrupted;
  } catch (const overfit::Error& error) {
    console.note(error.what());
  } catch (const std::bad_alloc&) {
    console.note("out of memory");
  } catch (const std::exception& error) {
    console.note(fmt::format("internal error, please report it: {}", error.what()));
  }
  return exit_refused;
}
