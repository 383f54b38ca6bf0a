// The one place that knows where Catch2's header is.
#pragma once

#include <catch2/catch.hpp>
