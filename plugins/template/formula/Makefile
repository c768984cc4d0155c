# make           builds the plugin
# make check     holds it to the conformance suite
# make compare   ranks it among the installed codecs
# make golden    records what its codes mean, once the format is final

NAME = template

# Where `normpack new` found itself; your own PKG_CONFIG_PATH comes first.
PKG_CONFIG = PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:template_search_path" pkg-config
NORMPACK ?= $(shell $(PKG_CONFIG) --variable=command normpack)

# Plain loops vectorize only with the first three. The fourth keeps the bits the same between
# compilers. Never add -ffast-math or -Ofast: they change the host's floating-point state.
FLAGS = -O3 -fno-math-errno -fno-trapping-math -ffp-contract=off \
	-std=c11 -Wall -Wextra -fPIC -fvisibility=hidden $(shell $(PKG_CONFIG) --cflags normpack) \
	-DHAVE_SHADER $(if $(wildcard golden.inc),-DHAVE_GOLDEN)

# Always rebuilt, as it is quick. The rename spares a host that has the old file loaded.
$(NAME).so: scheme.c formula.inc shader.inc
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -shared -o $@.new $< $(LDFLAGS) -lm && mv $@.new $@

# The formula as C, and as the text that every shader language is printed from.
formula.inc: $(NAME).glsl
	$(NORMPACK) shader --formula $< --lang c >$@

shader.inc: $(NAME).glsl
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

check: $(NAME).so
	$(NORMPACK) check ./$<

compare: $(NAME).so
	$(NORMPACK) compare --bits 16 --also ./$<

golden: $(NAME).so
	$(NORMPACK) check ./$< --write-golden golden.inc

clean:
	rm -f $(NAME).so formula.inc shader.inc

.PHONY: $(NAME).so check compare golden clean
.DELETE_ON_ERROR:
