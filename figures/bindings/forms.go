package bindings

// The functions that make and compare games.

import (
	"fmt"

	"go.starlark.net/starlark"

	"saltus/figures/games"
)

func makeGame(c invocation) (starlark.Value, error) {
	var value starlark.Value
	if err := c.unpack("value", &value); err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case starlark.String:
		c.charge(len(value))
		return wrapGame(storeOf(c.thread).Parse(string(value)))
	case starlark.Int, gameValue:
		return wrapGame(asGame(storeOf(c.thread), value))
	}
	return nil, fmt.Errorf(`got %s, want an integer or a string such as "1/2" or "{0|^*}"`, value.Type())
}

func makeForm(c invocation) (starlark.Value, error) {
	var lefts, rights itemList
	if err := c.unpack("lefts", &lefts, "rights", &rights); err != nil {
		return nil, err
	}
	store := storeOf(c.thread)
	left, err := asGames(store, lefts)
	if err != nil {
		return nil, fmt.Errorf("in lefts: %w", err)
	}
	right, err := asGames(store, rights)
	if err != nil {
		return nil, fmt.Errorf("in rights: %w", err)
	}
	return wrapGame(store.Form(left, right))
}

func asGames(store *games.Store, items []starlark.Value) ([]games.Game, error) {
	values := make([]games.Game, len(items))
	for i, item := range items {
		var err error
		if values[i], err = asGame(store, item); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func fuzzy(c invocation) (starlark.Value, error) {
	var g, h starlark.Value
	if err := c.unpack("g", &g, "h", &h); err != nil {
		return nil, err
	}
	pair, err := asGames(storeOf(c.thread), []starlark.Value{g, h})
	if err != nil {
		return nil, err
	}
	relation, err := pair[0].Compare(pair[1])
	return starlark.Bool(relation == games.Confused), err
}

func bornBy(c invocation) (starlark.Value, error) {
	var day natural
	if err := c.unpack("day", &day); err != nil {
		return nil, err
	}
	born, err := storeOf(c.thread).BornBy(int(day))
	return gameList(born), err
}
