// The commands and the stream of samples, for the Python package in foata/.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <omp.h>

#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/keywords.hpp"
#include "host/cli/program.hpp"
#include "host/cli/terminal.hpp"
#include "host/cpu/memory.hpp"
#include "host/driver/interruption.hpp"
#include "host/driver/sample.hpp"
#include "host/io/output_file.hpp"
#include "host/io/read/document.hpp"
#include "host/io/read/source.hpp"
#include "host/io/result_json.hpp"
#include "kernels/cuda_backend.hpp"

namespace nb = nanobind;

namespace foata {
namespace {

using Bytes = nb::ndarray<const uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
// A name, the bytes of a file, and the values of an array if those bytes are its NPY header.
using Input = std::tuple<std::string, nb::bytes, Bytes>;

std::vector<Source> sources_of(const std::vector<Input>& inputs) {
  std::vector<Source> sources;
  sources.reserve(inputs.size());
  for (const auto& [name, bytes, values] : inputs) {
    sources.push_back({name,
                       {bytes.c_str(), bytes.size()},
                       {reinterpret_cast<const char*>(values.data()), values.size()}});
  }
  return sources;
}

// A file's name or a label in a message need not be UTF-8.
nb::object text_of(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

// Runs work without the GIL. An exception in a signal handler or in `show` stops the work.
class Watch {
 public:
  explicit Watch(nb::callable show) : show_(std::move(show)) {
    caller.control = {&stop_, [this](const Progress& progress) { look(progress); }};
  }

  template <class Work>
  void run(Work work) {
    stop_ = false;
    try {
      const nb::gil_scoped_release unlocked;
      const InterruptionScope scope(caller.control);
      work();
    } catch (const Interrupted&) {
      rethrow();
      throw;
    }
  }

  void rethrow() {
    if (raised_) std::rethrow_exception(std::exchange(raised_, nullptr));
  }

  // The exception that stopped the work, or None.
  nb::object take_raised() {
    try {
      rethrow();
      return nb::none();
    } catch (const nb::python_error& error) {
      return nb::borrow(error.value());
    }
  }

  cli::Caller caller;

 private:
  void look(const Progress& progress) {
    // Another Python thread may make each wait for the GIL last milliseconds.
    constexpr double kSecondsBetweenLooks = 0.09;
    if (stop_ || last_look_.seconds() < kSecondsBetweenLooks) return;
    const nb::gil_scoped_acquire locked;
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (progress.share_done > 0)
        show_(progress.share_done, cli::progress_bar(progress, caller.unit));
    } catch (const nb::python_error&) {
      raised_ = std::current_exception();
      stop_ = true;
    }
    last_look_ = {};
  }

  nb::callable show_;
  std::atomic<bool> stop_ = false;
  std::exception_ptr raised_;
  Stopwatch last_look_;
};

nb::tuple call(const std::string& name, const std::string& model, std::vector<std::string> operands,
               const cli::Keywords& keywords, const std::vector<Input>& inputs, nb::callable show) {
  const cli::Command command = cli::find_command(name);
  cli::Arguments arguments = cli::arguments_from(command, model, keywords);
  Watch watch(std::move(show));
  arguments.operands = std::move(operands);
  arguments.caller = &watch.caller;
  const LentSources lent(sources_of(inputs));
  watch.run([&] { cli::execute(command, arguments); });
  return nb::make_tuple(text_of(watch.caller.json), text_of(watch.caller.text),
                        watch.take_raised());
}

class Samples {
 public:
  Samples(const std::string& model, const cli::Keywords& keywords, const std::vector<Input>& inputs,
          nb::callable show, bool on_gpu)
      : watch_(std::move(show)) {
    cli::Command command = cli::sample_command();
    std::erase_if(command.options, [](const cli::Option& option) {
      return option.name == "output" || option.name == "format" || option.name == "plot";
    });
    const Request request = cli::make_request(cli::arguments_from(command, model, keywords));
    const auto place = on_gpu ? SampleStream::Place::device : SampleStream::Place::host;
    const LentSources lent(sources_of(inputs));
    watch_.run(
        [&] { stream_ = std::make_unique<SampleStream>(request, watch_.caller.control, place); });
    watch_.rethrow();
  }

  const SampleShape& shape() const { return stream_->shape(); }
  Sampling sampling() const { return stream_->sampling(); }

  void require_room(uint64_t rows) const {
    require_host_memory(static_cast<long double>(rows) * shape().row_bytes(),
                        "holding these samples", "stream them with foata.batches instead");
  }

  // Fills the first rows, and returns their number and any exception that stopped it.
  nb::tuple fill(const nb::ndarray<nb::c_contig, nb::device::cpu>& rows) {
    const uint64_t drawn =
        draw(rows.nbytes() / max(shape().row_bytes(), uint64_t{1}), rows.data(),
             [&](const Batch& batch, void* to) { shape().copy_rows(batch, to); });
    return nb::make_tuple(drawn, watch_.take_raised());
  }

  nb::tuple on_gpu(uint64_t rows) {
    using Memory = std::shared_ptr<std::byte>;
    if (rows > ~uint64_t{0} / max(shape().row_bytes(), uint64_t{1})) throw std::bad_alloc();
    auto* memory = new Memory(make_device_array(rows * shape().row_bytes()));
    const nb::capsule owner(memory,
                            [](void* owned) noexcept { delete static_cast<Memory*>(owned); });
    const uint64_t drawn = draw(rows, memory->get(), [&](const Batch& batch, void* to) {
      copy_on_device(to, batch.objects, batch.range.count * shape().row_bytes());
    });
    std::vector<uint64_t> extents = shape().row_shape();
    extents.insert(extents.begin(), drawn);
    const nb::ndarray<nb::array_api> array(
        memory->get(), extents.size(), extents.data(), owner, nullptr,
        shape().object.reals ? nb::dtype<double>() : nb::dtype<uint32_t>(),
        nb::device::cuda::value);
    return nb::make_tuple(drawn, watch_.take_raised(), array);
  }

 private:
  template <class Copy>
  uint64_t draw(uint64_t rows, void* array, Copy copy) {
    auto* next = static_cast<std::byte*>(array);
    uint64_t drawn = 0;
    watch_.run([&] {
      drawn = stream_->draw(rows, [&](const Batch& batch) {
        copy(batch, next);
        next += batch.range.count * shape().row_bytes();
      });
    });
    return drawn;
  }

  Watch watch_;
  std::unique_ptr<SampleStream> stream_;
};

std::vector<std::string> file_parameters(const std::string& model) {
  std::vector<std::string> names;
  for (const ParameterInfo& info : find_model(model).parameters) {
    const auto* text = std::get_if<ParameterInfo::Text>(&info.kind);
    if (text != nullptr && text->placeholder == "FILE") names.push_back(variable_name(info.name));
  }
  return names;
}

void translate_bad_input(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const BadInput& error) {
    PyErr_SetObject(PyExc_ValueError, text_of(error.what()).ptr());
  }
}

}  // namespace
}  // namespace foata

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using foata::Samples;
  nb::register_exception_translator(foata::translate_bad_input);
  const nb::exception<foata::CheckFailed> check_failed(module, "CheckFailed", PyExc_RuntimeError);

  module.attr("version") = foata::program_version();
  module.def("main", foata::cli::run_program);
  module.def("call", foata::call);
  module.def("file_parameters", foata::file_parameters);
  module.def("describe_options", foata::cli::describe_keywords);
  module.def(
      "load", [](const std::string& path) { return foata::to_text(foata::read_document(path)); },
      nb::call_guard<nb::gil_scoped_release>());
  module.def("save", [](const std::string& path, const nb::bytes& content) {
    foata::OutputFile file(path);
    file.write({content.c_str(), content.size()});
    file.commit();
  });
  module.def("end_threads", [] { omp_pause_resource_all(omp_pause_soft); });

  nb::class_<Samples>(module, "Samples")
      .def(nb::init<const std::string&, const foata::cli::Keywords&,
                    const std::vector<foata::Input>&, nb::callable, bool>())
      .def_prop_ro("count", [](const Samples& self) { return self.shape().samples; })
      .def_prop_ro("row_shape", [](const Samples& self) { return self.shape().row_shape(); })
      .def_prop_ro("times", [](const Samples& self) { return self.shape().object.times; })
      .def_prop_ro("entry_type", [](const Samples& self) { return self.shape().entry_type(); })
      .def_prop_ro("statistics", [](const Samples& self) { return self.shape().statistics; })
      .def_prop_ro("labels", [](const Samples& self) { return self.shape().object.labels; })
      .def_prop_ro("seed", [](const Samples& self) { return self.sampling().seed; })
      .def_prop_ro("caveat", [](const Samples& self) { return self.sampling().caveat; })
      .def("require_room", &Samples::require_room)
      .def("fill", &Samples::fill)
      .def("on_gpu", &Samples::on_gpu);
}
