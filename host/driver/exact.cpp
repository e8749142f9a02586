#include "host/driver/exact.hpp"

#include "host/driver/job.hpp"

namespace foata {

Result exact(const Request& request) {
  const Setting setting(request, Use::exact);
  Result result = setting.blank_result();
  setting.experiment->complete(result);
  return result;
}

}  // namespace foata
