// Package starter holds the small site that saltus init writes.
package starter

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed site
var files embed.FS

// Write writes the site in dir. If any of its files is there already, it writes none.
func Write(dir string) error {
	site, err := fs.Sub(files, "site")
	if err != nil {
		return err
	}
	err = fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, name)
		if _, missing := os.Lstat(target); err == nil && !entry.IsDir() && missing == nil {
			return fmt.Errorf("%s already exists, and init overwrites nothing", target)
		}
		return err
	})
	if err != nil {
		return err
	}
	return os.CopyFS(dir, site)
}
