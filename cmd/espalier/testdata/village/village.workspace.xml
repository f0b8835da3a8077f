<?xml version="1.0" encoding="utf-8"?>
<workspace name="Village" folder="behaviors" export="exported" language="go" version="3" />
