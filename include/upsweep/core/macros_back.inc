// Restores what macros_aside.inc set aside.

#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("emit")
#pragma pop_macro("slots")
#pragma pop_macro("Bool")
#pragma pop_macro("Complex")
#pragma pop_macro("I")
#pragma pop_macro("check")
#pragma pop_macro("require")
