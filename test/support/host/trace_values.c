#include "host_trace.h"
#include <stdio.h>

void roctxMarkA(const char *message) { printf("mark %s\n", message); }
int roctxRangePushA(const char *message) { return printf("push %s\n", message), 0; }
int roctxRangePop(void) { return puts("pop"), 0; }
roctx_range_id_t roctxRangeStartA(const char *message) { return printf("start %s\n", message), 7; }
void roctxRangeStop(roctx_range_id_t range) { printf("stop %d\n", (int)range); }

int main(void) {
  const hipifyTraceDomain domain = hipifyTraceDomainCreate("solver");
  char name[] = "registered";
  hipifyTraceEvent event = {0};
  hipifyTraceMarkEx(&event);

  event.messageType = HIPIFY_TRACE_MESSAGE_TYPE_ASCII;
  event.message.ascii = "ascii";
  hipifyTraceRangePushEx(&event);
  hipifyTraceDomainRangePop(domain);

  event.messageType = HIPIFY_TRACE_MESSAGE_TYPE_REGISTERED;
  event.message.registered = hipifyTraceRegisterStringA(domain, name);
  name[0] = 0;
  hipifyTraceDomainRangeEnd(domain, hipifyTraceDomainRangeStartEx(domain, &event));

  event.messageType = HIPIFY_TRACE_MESSAGE_TYPE_UNICODE;
  event.message.unicode = L"caf\xe9";
  hipifyTraceDomainMarkEx(domain, &event);
  hipifyTraceRangePushW(L"wide");
  return 0;
}
