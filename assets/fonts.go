package assets

import _ "embed"

// The fonts are under the SIL Open Font License: see fonts/OFL.txt.
var (
	// RegularFont is Noto Sans.
	//go:embed fonts/NotoSans-Regular.ttf
	RegularFont []byte

	// BoldFont is Noto Sans Bold.
	//go:embed fonts/NotoSans-Bold.ttf
	BoldFont []byte

	// ChineseFont covers GBK, arrows and mathematical signs, but no Latin letters.
	//go:embed fonts/NotoSansCJKsc-GBK.otf
	ChineseFont []byte
)
