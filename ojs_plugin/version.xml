<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE version SYSTEM "../../../lib/pkp/dtd/pluginVersion.dtd">
<version>
	<application>retold</application>
	<type>plugins.generic</type>
	<release>0.1.0.0</release>
	<date>2027-01-04</date>
	<!-- Always loaded, so that erasures go on in a journal that has switched it off or is gone. -->
	<lazy-load>0</lazy-load>
	<class>RetoldPlugin</class>
</version>
