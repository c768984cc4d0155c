# The rules of a formula project. Its Makefile sets NAME, PKG_CONFIG and KIT, and includes this.
NORMPACK ?= $(shell $(PKG_CONFIG) --variable=command normpack)

# The plugin holds the formula once for each of these, best first, and chooses when it is opened.
machine := $(shell $(CC) -dumpmachine)
ISAS ?= $(if $(filter x86_64-%,$(machine)),avx512 avx2 sse2,$(if $(filter aarch64-% arm64-%,$(machine)),neon))
sse2_flags = -DSIMD_SSE2
avx2_flags = -DSIMD_AVX2 -mavx2 -mfma
avx512_flags = -DSIMD_AVX512 -mavx512f -mavx512dq -mavx512bw -mavx512vl
neon_flags = -DSIMD_NEON

# On Windows, gcc does not align the stack for AVX.
flags := -O2 -std=c11 -D_XOPEN_SOURCE=700 -Wall -Wextra -fPIC -fvisibility=hidden -fno-math-errno \
	$(if $(findstring mingw,$(machine)),-Wa$(shell echo ,)-muse-unaligned-vector-move) \
	$(shell $(PKG_CONFIG) --cflags normpack) -I$(KIT)/.. -I. \
	'-DSIMD_VECTOR_ISAS(X,name)=$(foreach isa,$(ISAS),X(name,$(isa)))' \
	$(CPPFLAGS) $(CFLAGS) -ffp-contract=off -DNPK_EXACT_FLAGS

# Older versions of the codec stay beside it, as NAME.v1.glsl and so on.
formulas := $(NAME) $(basename $(wildcard $(NAME).v*.glsl))
objects := $(foreach isa,$(ISAS) scalar,$(formulas:%=build/%.$(isa).o))
golden := $(wildcard golden.inc)

# The rename spares a host that has the old file loaded.
$(NAME).so: $(objects)
	@$(CC) $(flags) '-DFORMULAS(X)=$(patsubst %,X(formula_%),$(subst .,_,$(subst -,_,$(formulas))))' \
		-shared -o $@.new $(KIT)/formula/entry.c $(objects) $(LDFLAGS) -lm && mv $@.new $@

# It is printed every time, with a sum of the flags, and replaced only if it differs.
build/%.c: %.glsl always
	@mkdir -p build && $(NORMPACK) shader --formula $< --kit $(KIT) >$@.new
	@{ echo $(CC) $(flags) $(LDFLAGS) $(formulas); $(NORMPACK) --version; } | cksum | sed 's|^|// |' >>$@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

define compile_for
build/%.$(1).o: build/%.c $(2)
	@$$(CC) $$(flags) $$($(1)_flags) $(3) -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call compile_for,$(isa))))
# This one is quick, and deleting golden.inc must count as a change.
$(eval $(call compile_for,scalar,always,$(if $(golden),'-DBUILTIN_GOLDEN="golden.inc"')))

check: $(NAME).so
	$(NORMPACK) check ./$<

BITS ?= $(shell sed -n 's/^ *.default_bits = \(.*\),/\1/p' build/$(NAME).c)
compare: $(NAME).so
	$(NORMPACK) compare --also ./$< --bits $(BITS)

golden: $(NAME).so
	$(NORMPACK) check ./$< --write-golden golden.inc
	@echo "Wrote golden.inc. Keep it with the formula: from now on, check holds the codes to it."

clean:
	rm -rf $(NAME).so build

.PHONY: always check compare golden clean
.SECONDARY: $(formulas:%=build/%.c)
.DELETE_ON_ERROR:
.SUFFIXES:
