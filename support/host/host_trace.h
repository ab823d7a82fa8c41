/* NVTX's events with attributes, on ROCTX. ROCTX records a message and nothing else, so the message is kept, and
 * colours, payloads, categories, domains and the names given to threads and streams are accepted and dropped. */
#ifndef HIPIFY_HOST_TRACE_H
#define HIPIFY_HOST_TRACE_H

#include "host_linkage.h"
#include <roctracer/roctx.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef struct hipifyTraceDomainTag *hipifyTraceDomain;
typedef struct hipifyTraceStringTag *hipifyTraceString;

typedef enum { HIPIFY_TRACE_COLOR_UNKNOWN, HIPIFY_TRACE_COLOR_ARGB } hipifyTraceColorType;

typedef enum {
  HIPIFY_TRACE_MESSAGE_UNKNOWN,
  HIPIFY_TRACE_MESSAGE_TYPE_ASCII,
  HIPIFY_TRACE_MESSAGE_TYPE_UNICODE,
  HIPIFY_TRACE_MESSAGE_TYPE_REGISTERED
} hipifyTraceMessageType;

typedef enum {
  HIPIFY_TRACE_PAYLOAD_UNKNOWN,
  HIPIFY_TRACE_PAYLOAD_TYPE_UNSIGNED_INT64,
  HIPIFY_TRACE_PAYLOAD_TYPE_INT64,
  HIPIFY_TRACE_PAYLOAD_TYPE_DOUBLE,
  HIPIFY_TRACE_PAYLOAD_TYPE_UNSIGNED_INT32,
  HIPIFY_TRACE_PAYLOAD_TYPE_INT32,
  HIPIFY_TRACE_PAYLOAD_TYPE_FLOAT
} hipifyTracePayloadType;

typedef union {
  const char *ascii;
  const wchar_t *unicode;
  hipifyTraceString registered;
} hipifyTraceMessage;

/* NVTX's fields in NVTX's order, since programs also fill them by position. */
typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  hipifyTraceMessage message;
} hipifyTraceEvent;

#define HIPIFY_TRACE_VERSION 3
#define HIPIFY_TRACE_EVENT_SIZE ((uint16_t)sizeof(hipifyTraceEvent))

typedef struct {
  char text[256];
} hipifyTraceBuffer;

/* ROCTX takes narrow text: what is not ASCII becomes '?', and what does not fit is cut off. */
HIPIFY_HOST_FUNCTION const char *hipifyTraceNarrow(const wchar_t *wide, hipifyTraceBuffer *buffer) {
  size_t length;
  for (length = 0; wide && wide[length] && length + 1 < sizeof buffer->text; length++)
    buffer->text[length] = (unsigned long)wide[length] < 128 ? (char)wide[length] : '?';
  buffer->text[length] = 0;
  return buffer->text;
}

HIPIFY_HOST_FUNCTION const char *hipifyTraceText(const hipifyTraceEvent *event, hipifyTraceBuffer *buffer) {
  const char *text = NULL;
  if (!event) return "";
  if (event->messageType == HIPIFY_TRACE_MESSAGE_TYPE_ASCII) text = event->message.ascii;
  if (event->messageType == HIPIFY_TRACE_MESSAGE_TYPE_UNICODE) text = hipifyTraceNarrow(event->message.unicode, buffer);
  if (event->messageType == HIPIFY_TRACE_MESSAGE_TYPE_REGISTERED) text = (const char *)event->message.registered;
  return text ? text : "";
}

/* Each kind of event takes attributes, attributes in a domain, or wide text. `yield` is `return` or nothing. */
#define HIPIFY_TRACE_FORMS(kind, Result, yield) \
  HIPIFY_HOST_FUNCTION Result hipifyTrace##kind##Ex(const hipifyTraceEvent *event) { \
    hipifyTraceBuffer buffer; \
    yield roctx##kind##A(hipifyTraceText(event, &buffer)); \
  } \
  HIPIFY_HOST_FUNCTION Result hipifyTraceDomain##kind##Ex(hipifyTraceDomain domain, const hipifyTraceEvent *event) { \
    (void)domain; \
    yield hipifyTrace##kind##Ex(event); \
  } \
  HIPIFY_HOST_FUNCTION Result hipifyTrace##kind##W(const wchar_t *message) { \
    hipifyTraceBuffer buffer; \
    yield roctx##kind##A(hipifyTraceNarrow(message, &buffer)); \
  }
HIPIFY_TRACE_FORMS(Mark, void, )
HIPIFY_TRACE_FORMS(RangePush, int, return)
HIPIFY_TRACE_FORMS(RangeStart, roctx_range_id_t, return)

HIPIFY_HOST_FUNCTION int hipifyTraceDomainRangePop(hipifyTraceDomain domain) {
  (void)domain;
  return roctxRangePop();
}

HIPIFY_HOST_FUNCTION void hipifyTraceDomainRangeEnd(hipifyTraceDomain domain, roctx_range_id_t range) {
  (void)domain;
  roctxRangeStop(range);
}

/* A registered string is a copy that lasts as long as the program. */
HIPIFY_HOST_FUNCTION hipifyTraceString hipifyTraceRegisterStringA(hipifyTraceDomain domain, const char *text) {
  void *copy = text ? malloc(strlen(text) + 1) : NULL;
  (void)domain;
  return (hipifyTraceString)(copy ? memcpy(copy, text, strlen(text) + 1) : NULL);
}

HIPIFY_HOST_FUNCTION hipifyTraceString hipifyTraceRegisterStringW(hipifyTraceDomain domain, const wchar_t *text) {
  hipifyTraceBuffer buffer;
  return hipifyTraceRegisterStringA(domain, hipifyTraceNarrow(text, &buffer));
}

/* Every domain is the default one, as in NVTX when no profiler is attached. */
HIPIFY_HOST_FUNCTION hipifyTraceDomain hipifyTraceDomainCreate(const void *name) {
  (void)name;
  return NULL;
}

HIPIFY_HOST_FUNCTION void hipifyTraceDomainDestroy(hipifyTraceDomain domain) {
  (void)domain;
}

HIPIFY_HOST_FUNCTION void hipifyTraceInitialize(const void *reserved) {
  (void)reserved;
}

/* A thread, device or category. */
HIPIFY_HOST_FUNCTION void hipifyTraceNameNumber(long long number, const void *name) {
  (void)number, (void)name;
}

/* A stream, event or context. */
HIPIFY_HOST_FUNCTION void hipifyTraceNameObject(const void *object, const void *name) {
  (void)object, (void)name;
}

HIPIFY_HOST_FUNCTION void hipifyTraceDomainNameCategory(hipifyTraceDomain domain, uint32_t category, const void *name) {
  (void)domain, (void)category, (void)name;
}

#endif
