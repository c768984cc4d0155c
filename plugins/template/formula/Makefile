# make           builds the plugin
# make check     holds it to the conformance suite
# make compare   ranks it among the installed codecs
# make golden    records what its codes mean, once the format is final

NAME = template

# Where `normpack new` found itself; your own PKG_CONFIG_PATH comes first.
PKG_CONFIG = PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:template_search_path" pkg-config
KIT := $(shell $(PKG_CONFIG) --variable=kitdir normpack)
include $(or $(KIT),$(error pkg-config finds no normpack 1.2 or later; set PKG_CONFIG_PATH))/formula/project.mk
