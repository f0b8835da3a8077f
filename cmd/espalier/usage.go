package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// plainFlagError says what a flag takes, where pflag would name the Go function that refused the value.
func plainFlagError(_ *cobra.Command, err error) error {
	var invalid *pflag.InvalidValueError
	if !errors.As(err, &invalid) {
		return err
	}
	name, value := invalid.GetFlag().Name, invalid.GetValue()
	switch kind := invalid.GetFlag().Value.Type(); {
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s is too large for --%s", value, name)
	case kind == "uint" || kind == "uint64":
		return fmt.Errorf("--%s takes a whole number from 0 up, not %q", name, value)
	case kind == "bool":
		return fmt.Errorf("--%s takes true or false, not %q", name, value)
	}
	return err
}
